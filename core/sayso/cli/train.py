"""`sayso train`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.output import print_done
from sayso.cli.parser import add_json, user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.models.shipped import MODELS
from sayso.training.pipeline import DEFAULT_PARTS, PARTS, train


def define_train(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "manifest",
        metavar="MANIFEST",
        type=user_path,
        help="a table with the columns audio, speaker and text",
    )
    add("--out", type=user_path, default=MODELS, metavar="FOLDER", help="default: over the shipped models")
    add(
        "--parts",
        nargs="+",
        choices=PARTS,
        default=DEFAULT_PARTS,
        metavar="PART",
        help=f"of {', '.join(PARTS)} (default: {' '.join(DEFAULT_PARTS)})",
    )
    add_json(parser)
    parser.set_defaults(run=_train)


def _train(args: Namespace) -> Status:
    with progress_bar() as progress:
        train(args.manifest, args.out, args.parts, progress)
    facts = {"folder": args.out, "parts": args.parts}
    print_done(f"Trained {', '.join(args.parts)} into {args.out}.", facts, args.json)
    return Status.OK
