"""`sayso papers`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.measuring import add_corpus, chosen_corpus, print_findings
from sayso.cli.output import note, print_json
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.errors import InputError
from sayso.evaluation.experiments import fakotakis, matsui_furui
from sayso.evaluation.experiments.presentation import present_prompted, present_vowels
from sayso.features.cepstra import FRONT_ENDS


def define_papers(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paper", choices=("matsui-furui", "fakotakis"), help="text prompting, or vowel spotting")
    add_corpus(parser)
    add("--front-end", choices=list(FRONT_ENDS), help="for matsui-furui (default: lpc, the paper's)")
    parser.set_defaults(run=_papers)


def _papers(args: Namespace) -> Status:
    if args.front_end and args.paper == "fakotakis":
        raise InputError("--front-end is for matsui-furui; the other paper has one front end.")
    corpus = chosen_corpus(args)
    with progress_bar() as progress:
        if args.paper == "fakotakis":
            shown = present_vowels(fakotakis.rerun(corpus, progress))
        else:
            shown = present_prompted(matsui_furui.rerun(corpus, args.front_end or "lpc", progress))
    try:
        if args.json:
            print_json(shown.facts)
        else:
            print_findings([shown.title, *shown.method], shown.tables, shown.corpus)
    finally:  # also if the reader has gone
        if args.report:
            shown.write_report(args.report)
            note(f"Wrote {args.report}.")
    return Status.OK
