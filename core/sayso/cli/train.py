"""`sayso train`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.output import print_done
from sayso.cli.parser import add_json, positive, user_path, user_paths
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.models.shipped import MODELS
from sayso.training.pipeline import DEFAULT_PARTS, PARTS, Plan, train


def define_train(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "items",
        nargs="+",
        metavar="MANIFEST",
        help="tables with the columns audio, speaker and text",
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
    add(
        "--checkpoints", type=user_path, metavar="FOLDER", help="keep the networks' progress here, and resume"
    )
    add("--steps", type=positive, metavar="N", help="train each network for this many steps")
    add("--warm-start", action="store_true", help="go on from the networks' present weights")
    add("--untranscribed", type=user_path, metavar="FOLDER", help="English clips for Whisper to transcribe")
    add_json(parser)
    parser.set_defaults(run=_train)


def _train(args: Namespace) -> Status:
    plan = Plan(args.checkpoints, args.steps, args.warm_start, args.untranscribed)
    with progress_bar() as progress:
        train(user_paths(args.items), args.out, args.parts, plan, progress)
    facts = {"folder": args.out, "parts": args.parts}
    print_done(f"Trained {', '.join(args.parts)} into {args.out}.", facts, args.json)
    return Status.OK
