"""`sayso export` and `sayso import`: moving people to another machine."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import get_args

from sayso.cli.access import open_vault, read_passphrase, sign_in, vault_path
from sayso.cli.output import print_done
from sayso.cli.parser import add_json, add_vault, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.errors import InputError
from sayso.people.transfer import SUFFIX, Existing
from sayso.recognizer import Recognizer
from sayso.system.own_files import require_not_own
from sayso.text.phrases import counted
from sayso.vault.refusals import NameTaken


def define_export(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=f"to write, such as team{SUFFIX}")
    parser.add_argument("items", metavar="NAME", nargs="*", default=[], help="whom (default: everyone)")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_export)


def define_import(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help="written by `sayso export`")
    parser.add_argument(
        "--existing",
        choices=get_args(Existing.__value__),
        default="refuse",
        help="for names that are enrolled: import nobody (the default), skip them, or replace their takes",
    )
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_import)


def _export(args: Namespace) -> Status:
    require_not_own(args.file)
    if args.file.exists() and not args.overwrite:
        raise InputError(f"{args.file} exists. Add --overwrite to replace it.")
    with open_vault(args) as recognizer:
        for name in args.items:  # before any passphrase is typed for nothing
            recognizer.person(name)
        sign_in(recognizer)
        passphrase = read_passphrase("passphrase for the file", is_new=True)
        with progress_bar() as progress:
            names = recognizer.export_people(
                args.file,
                passphrase,
                args.items or None,
                overwrite=args.overwrite,
                progress=partial(progress, "Exporting"),
            )
    message = f"Wrote {counted(len(names), 'person', 'people')} to {args.file}."
    print_done(message, {"file": args.file, "names": names}, args.json)
    return Status.OK


def _import(args: Namespace) -> Status:
    if not args.file.is_file():
        raise InputError(f"There is no file at {args.file}.")
    with Recognizer(vault_path(args)) as recognizer:
        sign_in(recognizer)
        passphrase = read_passphrase("passphrase of the file")
        try:
            with progress_bar() as progress:
                imported = recognizer.import_people(
                    args.file, passphrase, existing=args.existing, progress=partial(progress, "Importing")
                )
        except NameTaken as error:
            raise InputError(f"{error} Add --existing skip or --existing replace.") from error
    fates = {"Added": imported.added, "Replaced": imported.replaced, "Skipped": imported.skipped}
    fates["Restored"] = imported.restored
    message = " ".join(f"{fate} {', '.join(names)}." for fate, names in fates.items() if names)
    print_done(message, imported, args.json)
    return Status.OK
