"""Who was found in a corpus, and what each one enrols and is tested on: shown before anything is measured."""

from collections.abc import Sequence

from sayso.evaluation.corpus import Corpus
from sayso.evaluation.figures import SEXES
from sayso.evaluation.recording import Recording, by_speaker
from sayso.evaluation.tables import TextTable
from sayso.text.phrases import counted


def overview(corpus: Corpus) -> str:
    return f"{counted(len(corpus.enrolment), 'speaker')} and {counted(len(corpus.tests), 'test recording')}"


def roster(corpus: Corpus) -> TextTable:
    tests = by_speaker(corpus.tests)
    rows = [
        (
            name,
            SEXES.get(sex, "unknown"),
            _some(corpus, corpus.enrolment[name]),
            _some(corpus, tests.get(name, ())),
        )
        for name, sex in corpus.sexes.items()
    ]
    lost = f" {counted(len(corpus.left_out), 'file')} cannot be used." if corpus.left_out else ""
    return TextTable(
        "Who was found",
        ("speaker", "sex", "enrols on", "is tested on"),
        rows,
        f"Read as {corpus.layout}. {corpus.split}{lost}",
    )


def left_out_table(corpus: Corpus) -> TextTable:
    rows = [(corpus.label(each), each.reason) for each in corpus.left_out]
    return TextTable("Files left out", ("file", "why"), rows)


def _some(corpus: Corpus, recordings: Sequence[Recording]) -> str:
    if not recordings:
        return "nothing"
    return f"{len(recordings):,}: {corpus.label(recordings[0])}{', …' if recordings[1:] else ''}"
