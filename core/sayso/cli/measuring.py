"""What `sayso evaluate` and `sayso papers` share: choosing a corpus, and printing what was found."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from sayso.cli.output import note, print_table, say
from sayso.cli.parser import add_json, positive, user_path
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.page import check_report_path
from sayso.evaluation.roster import overview, roster
from sayso.evaluation.tables import TextTable

_LEFT_OUT_SHOWN = 20


def add_corpus(parser: ArgumentParser) -> None:
    add = parser.add_argument
    layouts = "folders or files named for their speakers, a manifest, TIMIT, NTIMIT or LibriSpeech"
    add("corpus", metavar="CORPUS", type=user_path, help=layouts)
    add("--report", type=user_path, metavar="OUT.html", help="write a report with plots, in one file")
    add("--speakers", type=positive, metavar="N", help="use only so many speakers")
    add("--tests-each", type=positive, metavar="N", help="use only so many test recordings of each")
    add_json(parser)


def chosen_corpus(args: Namespace) -> Corpus:
    if args.report:
        check_report_path(args.report)
    return show_corpus(open_corpus(args.corpus).limited(args.speakers, args.tests_each))


def show_corpus(corpus: Corpus) -> Corpus:
    """Say on stderr who was found and in what roles, before anything is measured."""
    table = roster(corpus)
    note(f"Found {overview(corpus)}.")
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        note(f"  {'  '.join(map(str.ljust, row, widths, strict=True))}".rstrip())
    for line in (table.note, *corpus.doubt.splitlines()):
        note(line)
    if corpus.left_out:
        note(f"The first left out is {corpus.label(corpus.left_out[0])}: {corpus.left_out[0].reason}")
    return corpus


def print_findings(texts: Iterable[str], tables: Iterable[TextTable], corpus: Corpus) -> None:
    for text in texts:
        say(text)
    for table in tables:
        say()
        say(f"{table.title}. {table.note}".strip())
        print_table(table.header, table.rows)
    if corpus.left_out:
        say()
    for each in corpus.left_out[:_LEFT_OUT_SHOWN]:
        say(f"Left out {corpus.label(each)}: {each.reason}")
    if len(corpus.left_out) > _LEFT_OUT_SHOWN:
        say(f"And {len(corpus.left_out) - _LEFT_OUT_SHOWN:,} more; --report and --json list all.")
