"""`sayso calibrate`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.access import bring_up_to_date, open_vault, sign_in
from sayso.cli.output import note, print_json, say
from sayso.cli.parser import add_json, add_vault, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.engine import Engine
from sayso.evaluation.corpus import open_corpus
from sayso.models import voice_model
from sayso.system import settings
from sayso.text.phrases import counted
from sayso.training.calibration import calibrate


def define_calibrate(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("corpus", metavar="CORPUS", nargs="?", type=user_path, help="as for `sayso evaluate`")
    what.add_argument("--remove", action="store_true", help="go back to the shipped thresholds")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_calibrate)


def _calibrate(args: Namespace) -> Status:
    path = settings.calibration_path()
    with open_vault(args, engine=Engine()) as recognizer:  # the calibration in place may be a damaged one
        sign_in(recognizer)  # other thresholds can let more people in
        if args.remove:
            path.unlink(missing_ok=True)
            summary = "The shipped thresholds are in use."
        else:
            summary = _fit(args)
        recognizer.reload()
        bring_up_to_date(recognizer)
    if args.json:
        print_json({"calibration": None if args.remove else path, "summary": summary})
    else:
        for line in summary.splitlines():
            say(line)
    return Status.OK


def _fit(args: Namespace) -> str:
    corpus = open_corpus(args.corpus)
    note(corpus.split)
    if corpus.left_out:
        first = corpus.left_out[0]
        note(f"Left out {counted(len(corpus.left_out), 'file')}, first {first.path}: {first.reason}")
    enrolment = {name: [(r.path, r.text or None) for r in own] for name, own in corpus.enrolment.items()}
    tests = [(test.path, test.speaker) for test in corpus.tests]
    with progress_bar() as progress:
        return calibrate(
            enrolment, tests, corpus.sexes, voice_model.current(), settings.calibration_path(), progress
        )
