"""`sayso ask`: a live challenge, in a small dialog or in the terminal."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from sayso.audio.microphone import Microphone
from sayso.cli.access import bring_up_to_date, open_vault, rebuild_behind
from sayso.cli.output import note, print_done
from sayso.cli.parser import add_json, add_level, add_vault, positive
from sayso.cli.reading import announce, record_sentence
from sayso.cli.status import Status
from sayso.cli.verdicts import report
from sayso.cli.window import ask_in_window
from sayso.decision.verdict import Ranking, Verdict
from sayso.errors import InputError, SystemFault
from sayso.people.challenge import LIFETIME_S
from sayso.people.reply import MODEL_HINT, NO_ANSWER, AnyChallenge, Reply
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.system.screen import has_screen


def define_ask(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", nargs="?", help="who is to answer (default: anyone who is enrolled)")
    add("--reason", metavar="TEXT", help="what the answer is for: it is shown, and kept in the history")
    add("--no-window", action="store_true", help="use the terminal even if there is a screen")
    add(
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
        _ = recognizer.level  # refuses a --level that is guarded, before anyone speaks
        recognizer.require_unlocked(args.name, purpose=args.reason)
        begin: Callable[[], AnyChallenge]
        if args.name is None:  # an empty name is a mistake, and must not let everyone in
            bring_up_to_date(recognizer)
            name, begin = None, partial(recognizer.challenge_anyone, purpose=args.reason)
        else:
            name = recognizer.person(args.name).person.name
            begin = partial(recognizer.challenge, name, purpose=args.reason)
        if has_screen() and not args.no_window:
            if os.environ.get("WAYLAND_DISPLAY"):
                note("If you do not see Sayso's dialog, bring it to the front. It waits until then.")
            reply = ask_in_window(recognizer, begin, name, args.reason, args.time_limit, announce)
        else:
            if args.reason:
                note(f"Reason: {args.reason}")
            reply = ask_in_terminal(recognizer, begin, args.time_limit)
        status = _report(reply, name, args.reason, args.json)
        if reply and reply.had_close_call and recognizer.voice_model is None:
            note(MODEL_HINT)
        rebuild_behind(recognizer)
    return status


def ask_in_terminal(recognizer: Recognizer, begin: Callable[[], AnyChallenge], limit_s: float) -> Reply:
    # The microphone opens first, so that a fault in it costs the person none of their prompts.
    with Microphone(settings.load().microphone) as microphone:

        def put(challenge: AnyChallenge) -> Verdict | Ranking | None:
            try:
                analysis = record_sentence(recognizer, microphone, challenge.text, limit_s)
                return None if analysis is None else challenge.answer(analysis)
            except SystemFault:
                challenge.give_up(fault=True)
                raise
            finally:
                challenge.give_up()  # does nothing to a challenge that has ended

        challenge = begin()
        result = put(challenge)
        if not challenge.can_follow_up:
            return Reply(challenge, result)
        note("That was a close call. One more sentence will settle it.")
        challenge = challenge.follow_up()
        return Reply(challenge, put(challenge), had_close_call=True)


def _report(reply: Reply | None, name: str | None, purpose: str | None, as_json: bool) -> Status:
    """`reply` is None if the dialog was closed before it had shown a sentence."""
    facts: dict[str, object] = {"purpose": purpose}
    if reply is None or reply.result is None:
        facts |= {"attempt_id": reply and reply.challenge.id, "reason": "no answer", "message": NO_ANSWER}
        print_done(f"Rejected. {NO_ANSWER}", {"name": name, "outcome": "reject", **facts}, as_json)
        return Status.REJECTED
    standing = reply.challenge.standing
    facts |= {"tries_left": standing.tries_left, "locked_for_s": standing.locked_for_s}
    status = report(reply.result, reply.name, as_json, facts)
    if standing.notice:
        note(standing.notice)
    return status
