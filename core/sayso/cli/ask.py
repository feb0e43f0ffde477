"""`sayso ask`: a live challenge, in a small dialog or in the terminal."""

from argparse import ArgumentParser, Namespace

from sayso.audio.microphone import Microphone
from sayso.cli.access import bring_up_to_date, open_vault
from sayso.cli.output import note, print_done
from sayso.cli.parser import add_json, add_level, add_vault, positive
from sayso.cli.reading import announce, get_ready, record
from sayso.cli.status import Status
from sayso.cli.verdicts import report
from sayso.cli.window import ask_in_window
from sayso.decision.verdict import Verdict
from sayso.errors import InputError, LockedOut
from sayso.people.challenge import LIFETIME_S, Challenge
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.system.screen import has_screen

_NO_ANSWER = "No answer came in time, or the dialog was closed."


def define_ask(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="who is to answer")
    parser.add_argument("--no-window", action="store_true", help="use the terminal even if there is a screen")
    parser.add_argument(
        "--time-limit",
        type=positive,
        default=30,
        metavar="SECONDS",
        help=f"for each sentence (default: %(default)s; under {LIFETIME_S:.0f})",
    )
    add_level(parser)
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_ask)


def _ask(args: Namespace) -> Status:
    if args.time_limit >= LIFETIME_S:
        raise InputError(f"The time limit must be under {LIFETIME_S:.0f} s, when a sentence expires.")
    with open_vault(args, args.level) as recognizer:
        profile = recognizer.person(args.name)
        name, wait_s = profile.person.name, profile.locked_for_s
        _ = recognizer.level  # refuses a --level that is guarded, before anyone speaks
        if wait_s:
            raise LockedOut(f"{name} is locked out.", wait_s)
        bring_up_to_date(recognizer)
        if has_screen() and not args.no_window:
            verdict = ask_in_window(recognizer, name, args.time_limit, announce)
        else:
            verdict = _ask_in_terminal(recognizer, name, args.time_limit)
    if verdict is None:
        facts = {"name": name, "outcome": "reject", "reason": "no answer", "message": _NO_ANSWER}
        print_done(f"Rejected. {_NO_ANSWER}", facts, args.json)
        return Status.REJECTED
    return report(verdict, name, args.json)


def _ask_in_terminal(recognizer: Recognizer, name: str, limit_s: float) -> Verdict | None:
    get_ready(recognizer.engine)
    # The microphone opens first, so that a fault in it costs the person none of their prompts.
    with Microphone(settings.load().microphone) as microphone:

        def put(challenge: Challenge[Verdict]) -> Verdict | None:
            take = record(recognizer.engine, microphone, challenge.text, limit_s)
            return None if take is None else challenge.answer(take)

        challenge = recognizer.challenge(name)
        verdict = put(challenge)
        if challenge.can_follow_up:
            note("That was a close call. One more sentence will settle it.")
            verdict = put(challenge.follow_up())
    return verdict
