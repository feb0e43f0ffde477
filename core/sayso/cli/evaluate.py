"""`sayso evaluate`."""

from argparse import ArgumentParser, Namespace

from sayso.audio.sites import SITES
from sayso.cli.measuring import add_corpus, chosen_corpus, print_findings
from sayso.cli.output import note, print_done, print_json
from sayso.cli.parser import user_path
from sayso.cli.progress import progress_bar
from sayso.cli.status import Status
from sayso.evaluation.conditions import CONDITIONS
from sayso.evaluation.export import check_scores_path, facts, write_manifest, write_scores
from sayso.evaluation.report import write_report
from sayso.evaluation.run import evaluate
from sayso.evaluation.summary import summary
from sayso.evaluation.tables import tables


def define_evaluate(parser: ArgumentParser) -> None:
    add_corpus(parser)
    add = parser.add_argument
    add("--scores", type=user_path, metavar="OUT.tsv", help="write every trial's scores to a .tsv or .csv")
    add("--condition", choices=list(CONDITIONS), default="clean", help="what the test recordings go through")
    add("--site", choices=list(SITES), help="a simulated site at which everyone enrols and is tested")
    add(
        "--manifest",
        type=user_path,
        metavar="OUT.csv",
        help="measure nothing; write who was found, to correct",
    )
    add("--papers", action="store_true", help="add the published systems, and each step from them to Sayso")
    parser.set_defaults(run=_evaluate)


def _evaluate(args: Namespace) -> Status:
    if args.manifest:
        write_manifest(args.corpus, args.manifest)
        print_done(
            f"Wrote {args.manifest}. Correct it, then evaluate it.", {"manifest": args.manifest}, args.json
        )
        return Status.OK
    if args.scores:
        check_scores_path(args.scores)
    corpus = chosen_corpus(args)
    with progress_bar() as progress:
        evaluation = evaluate(
            corpus, condition=args.condition, site=args.site, papers=args.papers, progress=progress
        )
    try:
        if args.json:
            print_json(facts(evaluation))
        else:
            texts = [*summary(evaluation), evaluation.corpus.split, *evaluation.notes]
            print_findings(texts, tables(evaluation), evaluation.corpus)
    finally:  # a reader that stops early, such as `head`, must not cost the files of a long run
        for path, write in ((args.report, write_report), (args.scores, write_scores)):
            if path:
                write(evaluation, path)
                note(f"Wrote {path}.")
    return Status.OK
