"""`sayso enroll`: from recordings, or by reading sentences at the microphone."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from sayso.audio.files import SUFFIXES
from sayso.audio.microphone import Microphone
from sayso.cli import model
from sayso.cli.access import bring_up_to_date, confirm, sign_in, sign_in_for_models, vault_path
from sayso.cli.output import note, print_done
from sayso.cli.parser import add_json, add_vault, positive, user_paths
from sayso.cli.reading import get_ready, record_sentence
from sayso.cli.status import Status
from sayso.decision.verdict import Reason, Review
from sayso.engine import Audio
from sayso.errors import InputError, SaysoError, SystemFault
from sayso.models import voice_model
from sayso.people.enrolment import MIN_ENROLMENT_S, Enrolment
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.text.phrases import counted
from sayso.text.prompts import enrolment_prompts
from sayso.text.sidecar import words_beside
from sayso.vault.people import MAX_TAKES
from sayso.vault.refusals import DifferentVoice

_TRIES = 3  # for each sentence
_MOST_LOST = 2  # sentences in a row, after which the room or the microphone is to blame
_TIME_LIMIT_S = 30.0


def define_enroll(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME")
    add(
        "items",
        metavar="FILE",
        nargs="*",
        default=[],
        help="recordings, each with its words in a .txt file beside it if known (default: the microphone)",
    )
    add("--consent", action="store_true", help="the person agrees to their voice being stored")
    add("--add", action="store_true", help="add takes to a person who is already enrolled")
    add("--trust-voice", action="store_true", help="keep takes that sound like someone else")
    add("--sentences", type=positive, default=8, metavar="N", help="to read aloud (default: %(default)s)")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_enroll)


def _enroll(args: Namespace) -> Status:
    if not args.consent and not args.add:
        raise InputError("A voiceprint is biometric data. Ask the person, and add --consent if they agree.")
    first = user_paths([args.name])[0]
    if not args.add and first.suffix.lower() in (*SUFFIXES, ".txt") and os.path.lexists(first):
        raise InputError(f"{args.name} is a file. The person's name comes first: sayso enroll NAME FILE…")
    with Recognizer(vault_path(args)) as recognizer:
        # All that could refuse the enrolment is asked before anyone reads eight sentences for nothing.
        covered = recognizer.person(args.name).phonemes if args.add else frozenset[str]()
        if not args.add and (person := recognizer.find(args.name)):
            raise InputError(
                f"{person.name} is already enrolled. Choose another name, or add takes with --add."
            )
        sign_in(recognizer)
        takes: Sequence[tuple[Audio, str | None]]
        if args.items:  # a shell's * brings the texts along
            recordings = [path for path in user_paths(args.items) if path.suffix.lower() != ".txt"]
            takes = [(path, words_beside(path)) for path in recordings]
        else:
            takes = _read_aloud(recognizer, enrolment_prompts(min(args.sentences, MAX_TAKES), covered))
        try:
            enrolment = recognizer.enroll(
                args.name, takes, consent=args.consent, add=args.add, trust_voice=args.trust_voice
            )
        except DifferentVoice as error:
            raise InputError(f"{error} If you are sure that it is one person, add --trust-voice.") from error
        _report(enrolment, args)
        _offer_voice_model(args, recognizer)
    return Status.OK


def _report(enrolment: Enrolment, args: Namespace) -> None:
    for remark in enrolment.notes:
        note(remark.message)
    person, used = enrolment.person, counted(enrolment.takes_used, "take")
    done = f"Added {used} to {person.name}" if args.add else f"Enrolled {person.name} from {used}"
    facts = {"name": person.name, "takes_used": enrolment.takes_used, "speech_s": person.speech_s}
    print_done(
        f"{done}: {person.speech_s:.0f} s of speech in all.", facts | {"notes": enrolment.notes}, args.json
    )


def _read_aloud(recognizer: Recognizer, prompts: Sequence[str]) -> list[tuple[Audio, str]]:
    """Good takes of the prompts. If the reading breaks off, those so far are kept, provided they suffice."""
    get_ready(recognizer)
    takes: list[tuple[Audio, str]] = []
    speech_s, lost_in_a_row = 0.0, 0
    with Microphone(settings.load().microphone) as microphone:
        note("Read each sentence aloud in your usual voice. Recording stops by itself.")
        try:
            for number, text in enumerate(prompts, 1):
                note(f"Sentence {number} of {len(prompts)}")
                take, review = _best_take(recognizer, microphone, text)
                # An accent that the word check cannot follow bars nobody: the take still teaches the voice.
                if review.problem in (None, Reason.WRONG_WORDS):
                    takes.append((take, text))
                    speech_s, lost_in_a_row = speech_s + review.quality.speech_s, 0
                    continue
                lost_in_a_row += 1
                if lost_in_a_row == _MOST_LOST or (number == len(prompts) and not takes):
                    raise InputError(
                        f"No take of that sentence could be used. {review.message} {review.advice}"
                    )
                note(f"{review.message} That sentence is left out.")
        except (InputError, SystemFault) as error:
            if speech_s < MIN_ENROLMENT_S:
                raise
            note(f"{error} The takes so far will do; `sayso enroll NAME --add` records more.")
    return takes


def _best_take(recognizer: Recognizer, microphone: Microphone, text: str) -> tuple[Audio, Review]:
    """The first good take, or else the last of a few."""
    tries = 0
    while True:
        tries += 1
        take = record_sentence(recognizer, microphone, text, _TIME_LIMIT_S)
        if take is None:
            raise InputError(f"The sentence was not read within {_TIME_LIMIT_S:.0f} s.")
        review = recognizer.review(take, text)
        if review.problem is None or tries == _TRIES:
            return take, review
        note(f"{review.message} {review.advice}")


def _offer_voice_model(args: Namespace, recognizer: Recognizer) -> None:
    """Only someone who has been reading aloud is asked, since a script that enrols files must not wait."""
    if args.json or not sys.stdin.isatty() or recognizer.voice_model or os.environ.get(voice_model.VARIABLE):
        return
    gain = "With the neural voice model CAM++, Sayso turns the right person away far less often."
    later = f"`sayso model download` fetches it ({model.SIZE}), and nobody need enrol again."
    if args.items:
        note(f"{gain} {later}")
        return
    try:
        confirm(f"{gain} Download it now ({model.SIZE})?")
    except InputError:
        note(later)
        return
    try:
        sign_in_for_models(args)
        model.download(args)
        recognizer.reload()
        bring_up_to_date(recognizer)
        note("CAM++ is in use.")
    except SaysoError as error:
        note(f"{error} The enrolment itself is saved.")
