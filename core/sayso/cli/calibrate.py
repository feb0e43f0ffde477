"""`sayso calibrate`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.access import open_vault, sign_in, vault_path
from sayso.cli.measuring import show_corpus
from sayso.cli.output import print_json, say
from sayso.cli.parser import add_json, add_vault, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.engine import Engine
from sayso.evaluation.corpus import open_corpus
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.training.calibration import calibrate


def define_calibrate(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("corpus", metavar="CORPUS", nargs="?", type=user_path, help="as for `sayso evaluate`")
    what.add_argument("--remove", action="store_true", help="go back to the shipped thresholds")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_calibrate)


def _calibrate(args: Namespace) -> Status:
    site, summary = None, "The shipped thresholds are in use."
    with open_vault(args) as recognizer:
        sign_in(recognizer)  # other thresholds can let more people in
        if not args.remove:
            corpus = show_corpus(open_corpus(args.corpus))
            with progress_bar() as progress:
                site, summary = calibrate(corpus, Engine(recognizer.voice_model), progress)
        recognizer.set_calibration(site)
        # A vault that is made later would lack the new calibration, or inherit the one that was removed.
        if recognizer.vault_path is None and (site or settings.calibration_path().exists()):
            with Recognizer(vault_path(args)) as new:
                new.set_calibration(site)
    if args.json:
        print_json({"calibration": site and vault_path(args), "summary": summary})
    else:
        for line in summary.splitlines():
            say(line)
    return Status.OK
