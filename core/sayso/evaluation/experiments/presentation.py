"""The results of both papers' experiments, laid out as the papers lay them out."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike

from sayso.evaluation.corpus import Corpus
from sayso.evaluation.experiments.fakotakis import VowelResults
from sayso.evaluation.experiments.matsui_furui import (
    CONTINUOUS,
    PANEL,
    PDI,
    SERIES,
    TIED,
    Errors,
    PromptedResults,
)
from sayso.evaluation.experiments.phoneme_frequency import PARTS
from sayso.evaluation.export import corpus_facts
from sayso.evaluation.page import left_out_section, section, table_section, write_page
from sayso.evaluation.results import Estimate
from sayso.evaluation.svg import Axis, SvgPlot
from sayso.evaluation.tables import TextTable, spotting_table
from sayso.hmm.adaptation import steps
from sayso.papers.matsui_furui import ALTERNATING, ONLY_D

_TABLE_1 = {"continuous": CONTINUOUS, "tied mixture": TIED, "PDI": PDI}
_FIGURE_3 = {"tied mixture": ONLY_D, "PDI": ALTERNATING}
_CHANNELS = {"clean": "as recorded", "phone": "telephone"}


@dataclass(frozen=True)
class Presentation:
    title: str
    corpus: Corpus
    method: Sequence[str]  # how it was measured
    tables: Sequence[TextTable]
    plots: Sequence[SvgPlot]
    facts: dict[str, object]  # the same figures, as JSON can hold them

    def write_report(self, path: str | PathLike[str]) -> None:
        pieces = [section("How it was measured", self.method, self.plots), *map(table_section, self.tables)]
        write_page(path, self.title, [*pieces, left_out_section(self.corpus)])


def present_prompted(results: PromptedResults) -> Presentation:
    corpus = results.corpus
    method = [
        f"{len(corpus.enrolment)} speakers in panels of up to {PANEL}, and {len(corpus.tests):,} test "
        f"recordings, on {results.front_end.upper()} cepstra. Brackets hold 95% intervals.",
        corpus.split,
    ]
    tables = [table for table in _prompted_tables(results) if table.rows]
    title = f"Matsui and Furui's experiments on {corpus.name}"
    return Presentation(title, corpus, method, tables, [_figure_3(results)], _facts(results))


def present_vowels(results: VowelResults) -> Presentation:
    method = [f"{results.enrolled} speakers are enrolled. Brackets hold 95% intervals.", results.split]
    tables = [table for table in _vowel_tables(results) if table.rows]
    title = f"The experiments of Fakotakis et al. on {results.corpus.name}"
    return Presentation(title, results.corpus, method, tables, [], _facts(results))


def _facts(results: PromptedResults | VowelResults) -> dict[str, object]:
    bare = replace(results, corpus=replace(results.corpus, enrolment={}, tests=(), left_out=()))
    return asdict(bare) | {"corpus": corpus_facts(results.corpus)}


def _cells(errors: Errors) -> tuple[str, str]:
    return errors.raw.percent, errors.normalised.percent


def _prompted_tables(results: PromptedResults) -> Iterator[TextTable]:
    errors = results.errors
    yield TextTable(
        "Table 1: speaker and text verification error",
        ("models", "tests", "raw", "normalised"),
        [
            (name, group, *_cells(each))
            for name, system in _TABLE_1.items()
            for group, each in (
                *errors[system].items(),
                ("all, own thresholds", results.own_thresholds[system]),
            )
        ],
        "Equal error rates after three D steps. The paper does not say whether its threshold is one for "
        "all or one for each speaker; the latter, set on so few trials, is optimistic.",
    )
    counted = sorted((steps(series).count("D"), steps(series).count("I"), series) for series in SERIES)
    yield TextTable(
        "Table 2: series of D and I steps",
        ("series", "D steps", "I steps", "raw", "normalised"),
        [(series, str(d), str(i), *_cells(errors[series]["all"])) for d, i, series in counted],
        "Figure 3 plots D^n against D(ID)^(n-1) from these.",
    )
    yield TextTable(
        "Table 3: log likelihood by PDI less that by tied mixtures",
        ("tests", *PARTS),
        [(group, *(gain.plain for gain in gains)) for group, gains in results.frequency_gains.items()],
        "In standard deviations, by the phoneme's frequency in the speaker's training texts, rarest first.",
    )
    yield TextTable(
        "The paper's findings",
        ("finding", "gain", "on this corpus"),
        [(finding, gain.points, _standing(gain)) for finding, gain in results.findings.items()],
        "The gain is the fall in equal error, in percentage points.",
    )


def _standing(gain: Estimate) -> str:
    return "holds" if gain.low > 0 else "reversed" if gain.high < 0 else "not shown"


def _figure_3(results: PromptedResults) -> SvgPlot:
    lines = {
        f"{name}, {how}": [100 * getattr(results.errors[each]["all"], how).value for each in series]
        for how in ("raw", "normalised")
        for name, series in _FIGURE_3.items()
    }
    counts = range(1, len(ONLY_D) + 1)
    x = Axis("D steps", 0.7, counts[-1] + 0.3, {count: str(count) for count in counts})
    y = Axis.spanning("equal error (%)", 0, 1.1 * max(map(max, lines.values())))
    plot = SvgPlot("Figure 3: PDI against tied mixtures", x, y)
    for name, errors in lines.items():
        plot.line(name, counts, errors)
    return plot


def _vowel_tables(results: VowelResults) -> Iterator[TextTable]:
    channels = {_CHANNELS[name]: channel for name, channel in results.channels.items()}
    yield spotting_table(
        (f"{name}, {spotter}", figures)
        for name, channel in channels.items()
        for spotter, figures in channel.spotting.items()
    )
    groups = [(name, *each) for name, channel in channels.items() for each in channel.recognition.items()]
    yield TextTable(
        "Table 1: closed-set identification",
        ("channel", "speakers", "identified"),
        [(name, group, each.identified.percent) for name, group, each in groups],
    )
    rows = [(name, group, each.verification) for name, group, each in groups]
    rows += [(name, "all, self-scored", each.self_scored) for name, group, each in groups if group == "all"]
    yield TextTable(
        "Table 2: verification at each speaker's minimum-error threshold",
        ("channel", "speakers", "FR", "FA", "mean error"),
        [(*row, v.false_rejects.percent, v.false_accepts.percent, v.mean_error.percent) for *row, v in rows],
        "A threshold rests on the speaker's own scores for takes left out of training. Self-scored ones rest "
        "on the training takes themselves, as the paper's formula reads.",
    )
