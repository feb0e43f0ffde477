"""`sayso demo`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.output import fields_of, note, print_json, say
from sayso.cli.parser import add_json
from sayso.cli.status import Status
from sayso.cli.verdicts import describe
from sayso.cli.window import open_window
from sayso.decision.verdict import Ranking
from sayso.diagnostics import demo
from sayso.recognizer import Recognizer
from sayso.system.screen import has_screen


def define_demo(parser: ArgumentParser) -> None:
    parser.add_argument("--no-window", action="store_true", help="print it even if there is a screen")
    add_json(parser)
    parser.set_defaults(run=_demo)


def _demo(args: Namespace) -> Status:
    if has_screen() and not args.no_window and not args.json:
        return open_window(args.vault, demo=True)
    (note if args.json else say)(demo.NOTICE)
    steps = []
    with Recognizer.throwaway() as recognizer:
        for number, step in enumerate(demo.run(recognizer), 1):
            steps.append(step)
            if not args.json:
                _tell(number, step)
    if args.json:
        print_json([fields_of(step) | {"as_expected": step.as_expected} for step in steps])
    if surprises := [step.title for step in steps if not step.as_expected]:
        note(f"sayso: This did not end as it should: {', '.join(surprises)}. Run `sayso doctor`.")
        return Status.FAULT
    return Status.OK


def _tell(number: int, step: demo.Step) -> None:
    say()
    say(f"{number}. {step.title}")
    say(f"   {step.story}")
    if step.result is None:
        return
    if step.text:
        say(f'   Asked for: "{step.text}"')
    for line in describe(step.result, step.result.name if isinstance(step.result, Ranking) else step.name):
        say(f"   {line}")
