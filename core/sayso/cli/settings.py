"""`sayso settings`: what the window's Settings page shows and changes."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import get_args

from sayso.audio.microphone import devices
from sayso.cli.access import open_vault, read_passphrase, sign_in, vault_path
from sayso.cli.output import note, print_fields, print_json
from sayso.cli.parser import add_json, add_level, add_vault
from sayso.cli.status import Status
from sayso.decision.verdict import FALSE_ACCEPTS
from sayso.errors import InputError
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.text.phrases import local_time
from sayso.vault.refusals import PassphraseNeeded

_SYSTEM_DEFAULT = "default"


def define_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_level(parser)
    add("--microphone", metavar="NAME", help=f"any telling part of its name, or {_SYSTEM_DEFAULT}")
    add("--theme", choices=get_args(settings.Theme.__value__))
    add("--history-days", type=int, metavar="N", help="how long attempts are kept; 0 keeps none")
    add("--passphrase", choices=["set", "remove", "recover"], help="the operator's, which guards the vault")
    add("--save-key", action="store_true", help="copy the vault's key to a file, for use from SSH or cron")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_settings)


def _settings(args: Namespace) -> Status:
    saved = preferences = settings.load()
    if args.microphone is not None:
        preferences = replace(preferences, microphone=_microphone(args.microphone))
    if args.theme:
        preferences = replace(preferences, theme=args.theme)
    changes_vault = args.level or args.passphrase or args.history_days is not None
    with Recognizer(vault_path(args)) if changes_vault else open_vault(args) as recognizer:
        code = _change_vault(recognizer, args)
        backed_up_at = recognizer.last_backup
        if recognizer.operator.has_passphrase and not recognizer.operator.has_recovery_code:
            note("The operator passphrase has no recovery code yet. Set it again to get one.")
        level, days, guarded = recognizer.level, recognizer.history_days, recognizer.operator.has_passphrase
    if preferences != saved:
        settings.save(preferences)
    facts = {
        "level": level,
        "microphone": preferences.microphone,
        "theme": preferences.theme,
        "history_days": days,
        "operator_passphrase": guarded,
        "vault": vault_path(args),
        "last_backup": backed_up_at,
    }
    if code:
        facts["recovery_code"] = code
        note("Keep the recovery code somewhere safe: it resets the passphrase, and is not shown again.")
    if args.json:
        print_json(facts)
        return Status.OK
    facts |= {
        "level": f"{level} (at most 1 impostor in {1 / FALSE_ACCEPTS[level]:,.0f} is let in)",
        "microphone": preferences.microphone or "the system's default",
        "operator_passphrase": "set" if guarded else "none",
        "last_backup": local_time(backed_up_at) if backed_up_at else "never; `sayso export FILE` makes one",
    }
    print_fields({name.replace("_", " "): value for name, value in facts.items()})
    return Status.OK


def _change_vault(recognizer: Recognizer, args: Namespace) -> str | None:
    """Returns a new recovery code, if the passphrase was set."""
    code = None
    if args.passphrase == "recover":
        typed = read_passphrase("recovery code")
        code = recognizer.operator.recover(typed, read_passphrase("new operator passphrase", is_new=True))
    if args.history_days is not None or args.passphrase or args.save_key:
        sign_in(recognizer)
    if args.save_key:
        note(f"Saved the key in {recognizer.save_key()}. Whoever can read that file can open the vault.")
    if args.history_days is not None:
        recognizer.set_history_days(args.history_days)
    if args.level:
        try:
            recognizer.set_level(args.level)
        except PassphraseNeeded:
            sign_in(recognizer)
            recognizer.set_level(args.level)
    if args.passphrase in ("set", "remove"):
        is_set = args.passphrase == "set"
        passphrase = read_passphrase("new operator passphrase", is_new=True) if is_set else None
        code = recognizer.operator.set_passphrase(passphrase)
    return code


def _microphone(typed: str) -> str | None:
    wanted = typed.strip().casefold()
    if wanted == _SYSTEM_DEFAULT:
        return None
    names = [device.name for device in devices()]
    matches = [n for n in names if n.casefold() == wanted] or [n for n in names if wanted in n.casefold()]
    if len(matches) != 1:
        raise InputError(f'"{typed}" matches {len(matches)} microphones. `sayso devices` lists them.')
    return matches[0]
