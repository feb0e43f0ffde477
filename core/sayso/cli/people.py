"""`sayso people`."""

import os
import sys
from argparse import ArgumentParser, Namespace

from sayso.cli.access import bring_up_to_date, confirm, open_vault, sign_in
from sayso.cli.output import print_done, print_fields, print_json, print_table, say
from sayso.cli.parser import add_actions
from sayso.cli.status import Status
from sayso.errors import wait_in_words
from sayso.recognizer import Recognizer
from sayso.text.phonemes import IPA, PHONEMES
from sayso.text.phrases import counted, local_time
from sayso.vault.records import Person, RosterEntry


def define_people(parser: ArgumentParser) -> None:
    action = add_actions(parser)
    action("list", _list, "list everyone (the default)")
    action("show", _show, "show a person's takes, coverage and lock").add_argument("name", metavar="NAME")
    rename = action("rename", _rename, "give a person another name")
    rename.add_argument("name", metavar="NAME")
    rename.add_argument("new_name", metavar="NEW_NAME")
    delete = action("delete", _delete, "erase a person, with their takes and history")
    delete.add_argument("name", metavar="NAME")
    delete.add_argument("--yes", action="store_true", help="do not ask first")
    unlock = action("unlock", _unlock, "end a lockout").add_mutually_exclusive_group(required=True)
    unlock.add_argument("name", metavar="NAME", nargs="?")
    unlock.add_argument("--anyone", action="store_true", help="that of prompted identification")
    refresh = action("refresh", _refresh, "rebuild the voiceprints that other models made")
    refresh.add_argument("--background", action="store_true", help="give way to other programs")
    parser.set_defaults(run=_people, act=_list)


def _people(args: Namespace) -> Status:
    with open_vault(args) as recognizer:
        args.act(recognizer, args)
    return Status.OK


def _facts(person: Person) -> dict[str, object]:
    return {
        "name": person.name,
        "takes": len(person.take_ids),
        "speech_s": round(person.speech_s, 1),
        "consented_at": person.consented_at,
    }


def _list(recognizer: Recognizer, args: Namespace) -> None:
    roster = recognizer.roster()
    if args.json:
        print_json(
            [_facts(each.person) | {k: v for k, v in vars(each).items() if k != "person"} for each in roster]
        )
    else:
        print_table(["name", "takes", "speech", "consented", "last accepted", "state"], map(_row, roster))


def _row(entry: RosterEntry) -> list[object]:
    person, state = entry.person, "needs new takes" if entry.needs_takes else ""
    return [
        person.name,
        len(person.take_ids),
        f"{person.speech_s:.0f} s",
        local_time(person.consented_at),
        local_time(entry.last_accepted) if entry.last_accepted else "",
        f"locked for {wait_in_words(entry.locked_for_s)}" if entry.locked_for_s else state,
    ]


def _show(recognizer: Recognizer, args: Namespace) -> None:
    profile = recognizer.person(args.name)
    person, lacking = profile.person, [phoneme for phoneme in PHONEMES if phoneme not in profile.phonemes]
    if args.json:
        lock = {"failures": profile.failures, "locked_for_s": profile.locked_for_s}
        print_json(_facts(person) | lock | {"phonemes_lacking": lacking, "recordings": profile.takes})
        return
    coverage = f"{len(profile.phonemes)} of {len(PHONEMES)}"
    if lacking and profile.phonemes:
        coverage += f"; lacking {' '.join(IPA[phoneme] for phoneme in lacking)}"
    print_fields(
        {
            "name": person.name,
            "consented": local_time(person.consented_at),
            "speech": f"{person.speech_s:.0f} s",
            "phonemes": coverage,
            "failures in a row": profile.failures,
            "locked": f"for {profile.locked_for_s:.0f} s more" if profile.locked_for_s else "no",
        }
    )
    say()
    rows = (
        [
            local_time(take.added_at),
            f"{take.quality.speech_s:.1f} s",
            f"{take.quality.snr_db:.0f} dB",
            f"{take.quality.bandwidth_hz / 1000:.1f} kHz",
            take.text or "",
        ]
        for take in profile.takes
    )
    print_table(["added", "speech", "above noise", "bandwidth", "text"], rows)


def _rename(recognizer: Recognizer, args: Namespace) -> None:
    sign_in(recognizer)
    person = recognizer.rename(args.name, args.new_name)
    print_done(f"Renamed {args.name} to {person.name}.", _facts(person), args.json)


def _delete(recognizer: Recognizer, args: Namespace) -> None:
    name = recognizer.person(args.name).person.name
    if not args.yes:
        confirm(f"Erase {name}, with their takes and history, for good?")
    sign_in(recognizer)
    recognizer.delete(name)
    print_done(f"Erased {name}.", {"deleted": name}, args.json)


def _unlock(recognizer: Recognizer, args: Namespace) -> None:
    name = None if args.anyone else recognizer.person(args.name).person.name
    sign_in(recognizer)
    recognizer.unlock(name)
    print_done(f"Unlocked {name or 'prompted identification'}.", {"unlocked": name}, args.json)


def _refresh(recognizer: Recognizer, args: Namespace) -> None:
    if args.background and sys.platform != "win32":
        os.nice(19)
    waiting = recognizer.outdated()
    bring_up_to_date(recognizer)
    refused = [each.person.name for each in recognizer.roster() if each.needs_takes]
    message = f"Rebuilt {counted(waiting, 'voiceprint')}." if waiting else "All voiceprints are up to date."
    if refused:
        message += f" The present models cannot use the takes of {', '.join(refused)}: add new ones."
    print_done(message, {"rebuilt": waiting, "needs_takes": refused}, args.json)
