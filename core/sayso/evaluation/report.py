"""The report of an evaluation: headline figures and a summary, then plots, tables and the worst trials."""

from collections.abc import Iterator, Mapping
from itertools import repeat
from os import PathLike

import numpy as np

from sayso.evaluation.metrics import DET_TICKS, curve, deviates, histogram_bins
from sayso.evaluation.page import headline_section, left_out_section, section, table_section, write_page
from sayso.evaluation.results import Evaluation
from sayso.evaluation.roster import roster
from sayso.evaluation.scores import FUSED, KINDS, LEVELS, WORDS, Kind, Scores, most_confused
from sayso.evaluation.summary import headlines, summary
from sayso.evaluation.svg import COLOURS, Axis, SvgPlot
from sayso.evaluation.tables import KIND_NAMES, TextTable, label_of, shortened, tables

_MOST_NAMED = 40  # speakers whose names and counts fit in the confusion matrix
_WORST_TITLES: Mapping[Kind, str] = {
    "genuine": "The genuine attempts with the lowest voice score",
    "impostor": "The impostors with the highest voice score",
    "replay": "The other sentences that fitted best",
    "one-word": "The exchanged words that fitted best",
}


def write_report(evaluation: Evaluation, path: str | PathLike[str]) -> None:
    """One HTML file that needs no other, and holds no sound."""
    corpus, scores = evaluation.corpus, evaluation.scores
    pieces = [
        headline_section(headlines(evaluation)),
        section("Summary", summary(evaluation)),
        section("How it was measured", [f"Read as {corpus.layout}. {corpus.split}", *evaluation.notes]),
        *(_pictures(evaluation) if scores.any_judged else ()),
        *map(table_section, [*tables(evaluation), *_worst(evaluation), roster(corpus)]),
        left_out_section(corpus),
        section("Models", [*map(label_of, scores.methods[1:]), f"Fingerprint: {evaluation.fingerprint}"]),
    ]
    write_page(path, f"Sayso on {corpus.name}", pieces)


def _pictures(evaluation: Evaluation) -> Iterator[str]:
    scores = evaluation.scores
    plots = [_det("Voice", scores, {label_of(method): (method, "impostor") for method in scores.methods})]
    if evaluation.words:
        plots.append(_det("Words", scores, {KIND_NAMES[kind]: (WORDS, kind) for kind in evaluation.words}))
    how = "Nearer the lower left is better. The marks are the levels; a rate beyond an axis lies at its end."
    yield section("One error against the other", [how], plots)
    how = "Genuine attempts point up and the others down, each scaled to its own peak."
    yield section("Scores and thresholds", [how], _spreads(evaluation))
    how = "Each recording goes to the speaker with the highest fused score. Errors lie off the diagonal."
    if len(scores.speakers) > _MOST_NAMED:
        how += f" Of {len(scores.speakers):,} speakers, the {_MOST_NAMED} most often confused are shown."
    yield section("Who was taken for whom", [how], [_confusion(scores)])


def _det(title: str, scores: Scores, lines: Mapping[str, tuple[str, Kind]]) -> SvgPlot:
    ticks = {float(deviates(share)): f"{100 * share:g}" for share in DET_TICKS}
    x, y = (Axis(f"false {error} (%)", min(ticks), max(ticks), ticks) for error in ("accepts", "rejects"))
    plot = SvgPlot(title, x, y, height=400)
    plot.key(LEVELS)
    for name, (measure, kind) in lines.items():
        plot.line(name, *curve(scores.values(measure, "genuine"), scores.values(measure, kind)).det())
        genuine, other = (scores.rows(measure, each) for each in ("genuine", kind))
        passed = [scores.measures[measure].passed(level) for level in LEVELS]
        accepts, rejects = (
            [each[other].mean() for each in passed],
            [1 - each[genuine].mean() for each in passed],
        )
        tips = map(
            "{}, {}: {:.2%} false accepts, {:.2%} false rejects".format,
            repeat(name),
            LEVELS,
            accepts,
            rejects,
        )
        plot.points(deviates(accepts), deviates(rejects), list(tips))
    return plot


def _spreads(evaluation: Evaluation) -> Iterator[SvgPlot]:
    scores = evaluation.scores
    for name, measure in scores.measures.items():
        kinds: list[Kind] = ["genuine", *evaluation.words] if name == WORDS else ["genuine", "impostor"]
        judged = {kind: (values := scores.values(name, kind))[np.isfinite(values)] for kind in kinds}
        judged = {kind: values for kind, values in judged.items() if len(values)}
        thresholds = {level: measure.threshold(level) for level in LEVELS}
        ends = [end for values in judged.values() for end in np.quantile(values, (0.002, 0.998))]
        edges = np.histogram_bin_edges(
            [*ends, *filter(np.isfinite, thresholds.values())], histogram_bins(len(scores.tests))
        )
        width = edges[-1] - edges[0]
        x = Axis.spanning("score", edges[0] - 0.04 * width, edges[-1] + 0.16 * width)
        plot = SvgPlot(label_of(name), x, Axis("trials", -1.1, 1.5, {0: ""}), height=220)
        for kind, values in judged.items():
            counts = np.histogram(values.clip(edges[0], edges[-1]), edges)[0]
            heights = np.pad(np.repeat(counts / counts.max(), 2), 1) * (1 if kind == "genuine" else -1)
            plot.line(f"{KIND_NAMES[kind]} ({len(values):,})", np.repeat(edges, 2), heights, filled=True)
        for row, (level, threshold) in enumerate(thresholds.items()):
            plot.rule(level, threshold, row)
        yield plot


def _confusion(scores: Scores) -> SvgPlot:
    counts = scores.confusion()
    shown = most_confused(counts, _MOST_NAMED)
    names, totals = [scores.speakers[at] for at in shown], counts.sum(axis=1)[shown]
    counts, size = counts[np.ix_(shown, shown)], len(shown)
    ticks = {row + 0.5: shortened(name) for row, name in enumerate(names)}
    x, y = Axis("who scored best", 0, size, ticks, True), Axis("who spoke", size, 0, ticks, True)
    side = max(22 * size, 260)
    plot = SvgPlot("Confusion matrix", x, y, side, side)
    for row, column in np.argwhere(counts).tolist():
        count, total = counts[row, column], totals[row]
        tip = f"{names[row]} taken for {names[column]}: {count} of {total}"
        plot.cell(column, row, COLOURS[row != column], 0.25 + 0.3 * count / total, str(count), tip)
    return plot


def _worst(evaluation: Evaluation) -> Iterator[TextTable]:
    for kind in KINDS:
        measure = FUSED if kind in ("genuine", "impostor") else WORDS
        rows = [
            (
                evaluation.corpus.label(trial.recording),
                *(trial.recording.speaker, trial.claimed, trial.prompt),
                f"{trial.scores[measure]:.2f}" if np.isfinite(trial.scores[measure]) else "none",
                f"{trial.outcome}: {trial.message}",
            )
            for trial in (evaluation.scores.worst(kind) if measure in evaluation.scores.measures else ())
        ]
        if rows:
            header = "recording", "speaker", "claimed", "prompt", measure, "at the standard level"
            yield TextTable(_WORST_TITLES[kind], header, rows)
