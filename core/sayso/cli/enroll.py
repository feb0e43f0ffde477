"""`sayso enroll`: from recordings, or by reading sentences at the microphone."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from sayso.acoustic.take import Take
from sayso.audio.microphone import Microphone
from sayso.cli.access import sign_in, vault_path
from sayso.cli.output import note, print_done
from sayso.cli.parser import add_json, add_vault, positive, user_path
from sayso.cli.reading import get_ready, record
from sayso.cli.status import Status
from sayso.decision.verdict import Reason
from sayso.engine import MIN_ENROLMENT_S, Audio, Engine
from sayso.errors import InputError, SystemFault
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.text.phrases import counted
from sayso.text.prompts import enrolment_prompts
from sayso.text.sidecar import words_beside
from sayso.vault.people import MAX_TAKES
from sayso.vault.refusals import DifferentVoice

_TRIES = 3  # for each sentence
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
            recordings = [user_path(name) for name in args.items if not name.lower().endswith(".txt")]
            takes = [(path, words_beside(path)) for path in recordings]
        else:
            takes = _read_aloud(recognizer.engine, enrolment_prompts(min(args.sentences, MAX_TAKES), covered))
        try:
            enrolment = recognizer.enroll(
                args.name, takes, consent=args.consent, add=args.add, trust_voice=args.trust_voice
            )
        except DifferentVoice as error:
            raise InputError(f"{error} If you are sure that they are, add --trust-voice.") from error
    for remark in enrolment.notes:
        note(remark.message)
    person, used = enrolment.person, counted(enrolment.takes_used, "take")
    done = f"Added {used} to {person.name}" if args.add else f"Enrolled {person.name} from {used}"
    facts = {"name": person.name, "takes_used": enrolment.takes_used, "speech_s": person.speech_s}
    print_done(
        f"{done}: {person.speech_s:.0f} s of speech in all.", facts | {"notes": enrolment.notes}, args.json
    )
    return Status.OK


def _read_aloud(engine: Engine, prompts: Sequence[str]) -> list[tuple[Take, str]]:
    """Good takes of the prompts. If the reading breaks off, those so far are kept, provided they suffice."""
    get_ready(engine)
    takes: list[tuple[Take, str]] = []
    with Microphone(settings.load().microphone) as microphone:
        note("Read each sentence aloud in your usual voice. Recording stops by itself.")
        try:
            for number, text in enumerate(prompts, 1):
                note(f"Sentence {number} of {len(prompts)}")
                takes.append((_good_take(engine, microphone, text), text))
        except (InputError, SystemFault) as error:
            if sum(take.quality.speech_s for take, _ in takes) < MIN_ENROLMENT_S:
                raise
            note(f"{error} The takes so far will do; `sayso enroll NAME --add` records more.")
    return takes


def _good_take(engine: Engine, microphone: Microphone, text: str) -> Take:
    for tries_left in reversed(range(_TRIES)):
        take = record(engine, microphone, text, _TIME_LIMIT_S)
        if take is None:
            raise InputError(f"The sentence was not read within {_TIME_LIMIT_S:.0f} s.")
        review = engine.review(take, text)
        # An accent that the word check cannot follow must bar nobody: the take still teaches the voice.
        if review.problem is None or (review.problem == Reason.WRONG_WORDS and not tries_left):
            return take
        note(f"{review.message} {review.advice}")
    raise InputError(f"None of {_TRIES} takes of that sentence could be used.")
