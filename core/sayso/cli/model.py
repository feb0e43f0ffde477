"""`sayso model`: the optional neural voice model."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial

from sayso.cli.access import bring_up_to_date, sign_in_for_models, vault_path
from sayso.cli.output import note, print_done
from sayso.cli.parser import add_actions, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.models import voice_model
from sayso.recognizer import Recognizer

SIZE = f"{voice_model.SIZE_BYTES / 1e6:.0f} MB"


def define_model(parser: ArgumentParser) -> None:
    action = add_actions(parser)
    action("show", None, "say which model is in use (the default)")
    action("download", download, f"fetch CAM++ from the Hugging Face hub ({SIZE})")
    install = action("install", _install, "take CAM++ from an ONNX file that you already have")
    install.add_argument("file", metavar="FILE", type=user_path)
    action("remove", _remove, "go back to the built-in methods alone")
    parser.set_defaults(run=_model, act=None)


def _model(args: Namespace) -> Status:
    if args.act:
        sign_in_for_models(args)
        args.act(args)
        if vault_path(args).exists():
            with Recognizer(vault_path(args)) as recognizer:
                bring_up_to_date(recognizer)
    path, named = voice_model.current(), bool(os.environ.get(voice_model.VARIABLE))
    message = f"The neural voice model in use is {path}." if path else "No neural voice model is in use."
    if named:
        message += f" {voice_model.VARIABLE} says so, and overrides any that is installed."
    elif not path:
        message += f" Sayso errs less with one: `sayso model download` fetches it ({SIZE})."
    facts = {"in_use": path, "installed": voice_model.installed_path().exists(), "overridden": named}
    print_done(message, facts, args.json)
    return Status.OK


def download(_: Namespace) -> None:
    note(f"Fetching {SIZE} from {voice_model.published().address}")
    with progress_bar() as progress:
        voice_model.download(partial(progress, "Downloading"), cancelled=lambda: False)  # Ctrl+C cancels


def _install(args: Namespace) -> None:
    voice_model.install(args.file)


def _remove(_: Namespace) -> None:
    note("Removed the installed model." if voice_model.remove() else "No model was installed.")
