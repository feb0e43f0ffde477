"""The report of an evaluation: a plain summary, then plots, tables and the worst trials."""

import os
from collections.abc import Iterator, Mapping
from os import PathLike

import numpy as np

from sayso.evaluation.metrics import DET_TICKS, Curve, curve, deviates
from sayso.evaluation.page import left_out_section, section, table_section, write_page
from sayso.evaluation.results import Evaluation
from sayso.evaluation.scores import FUSED, KINDS, LEVELS, WORDS, Kind, Scores
from sayso.evaluation.summary import summary
from sayso.evaluation.svg import COLOURS, Axis, SvgPlot
from sayso.evaluation.tables import KIND_NAMES, TextTable, tables

_BINS = 60
_MOST_NAMED = 60  # speakers whose names fit beside the confusion matrix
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
        section("Summary", summary(evaluation)),
        section("How it was measured", [f"Read as {corpus.layout}. {corpus.split}", *evaluation.notes]),
        section("One error against the other", ["Nearer the lower left is better."], _trade_offs(evaluation)),
        section("Scores and thresholds", ["Each curve is scaled to its own peak."], _spreads(evaluation)),
        section(
            "Who was taken for whom",
            ["Each recording goes to the speaker with the highest fused score. Errors lie off the diagonal."],
            [_confusion(scores)],
        ),
        *map(table_section, [*tables(evaluation), *_worst(evaluation)]),
        left_out_section(corpus),
        section(
            "Models", [f"Methods: {', '.join(scores.methods[1:])}. Fingerprint: {evaluation.fingerprint}."]
        ),
    ]
    write_page(path, f"Sayso on {corpus.name}", pieces)


def _trade_offs(evaluation: Evaluation) -> Iterator[SvgPlot]:
    scores = evaluation.scores

    def of(measure: str, wrong: Kind) -> Curve:
        return curve(scores.values(measure, "genuine"), scores.values(measure, wrong))

    yield _det("Voice", {method: of(method, "impostor") for method in scores.methods})
    if evaluation.words:
        yield _det("Words", {KIND_NAMES[kind]: of(WORDS, kind) for kind in evaluation.words})


def _det(title: str, curves: Mapping[str, Curve]) -> SvgPlot:
    ticks = {float(deviates(share)): f"{100 * share:g}" for share in DET_TICKS}
    x, y = (Axis(f"false {error} (%)", min(ticks), max(ticks), ticks) for error in ("accepts", "rejects"))
    plot = SvgPlot(title, x, y, height=400)
    for name, each in curves.items():
        plot.line(name, *each.det())
    return plot


def _spreads(evaluation: Evaluation) -> Iterator[SvgPlot]:
    scores = evaluation.scores
    for name, measure in scores.measures.items():
        kinds: list[Kind] = ["genuine", *evaluation.words] if name == WORDS else ["genuine", "impostor"]
        judged = {kind: (values := scores.values(name, kind))[np.isfinite(values)] for kind in kinds}
        judged = {kind: values for kind, values in judged.items() if len(values)}
        thresholds = {level: measure.threshold(level) for level in LEVELS}
        ends = [end for values in judged.values() for end in np.quantile(values, (0.002, 0.998))]
        edges = np.histogram_bin_edges([*ends, *filter(np.isfinite, thresholds.values())], _BINS)
        width = edges[-1] - edges[0]
        x = Axis.spanning("score", edges[0] - 0.04 * width, edges[-1] + 0.16 * width)
        plot = SvgPlot(name.capitalize(), x, Axis("trials", 0, 1.3, {}), height=220)
        for kind, values in judged.items():
            counts = np.histogram(values.clip(edges[0], edges[-1]), edges)[0]
            heights = np.pad(np.repeat(counts / counts.max(), 2), 1)
            plot.line(f"{KIND_NAMES[kind]} ({len(values):,})", np.repeat(edges, 2), heights, filled=True)
        for row, (level, threshold) in enumerate(thresholds.items()):
            plot.rule(level, threshold, row)
        yield plot


def _confusion(scores: Scores) -> SvgPlot:
    counts, names = scores.confusion(), scores.speakers
    size = len(names)
    ticks = {row + 0.5: _shortened(name) for row, name in enumerate(names)} if size <= _MOST_NAMED else {}
    side = int(np.clip(13 * size, 260, 800))
    x = Axis("taken for, in the same order", 0, size, dict.fromkeys(ticks, ""))
    plot = SvgPlot("Confusion matrix", x, Axis("" if ticks else "speaker", size, 0, ticks), side, side)
    for row, column in np.argwhere(counts).tolist():
        count, total = counts[row, column], counts[row].sum()
        tip = f"{names[row]} taken for {names[column]}: {count} of {total}"
        plot.cell(column, row, COLOURS[row != column], 0.3 + 0.7 * count / total, tip)
    return plot


def _shortened(name: str) -> str:
    """Numbered names differ at the end."""
    return name if len(name) <= 8 else f"{name[:3]}…{name[-4:]}"


def _worst(evaluation: Evaluation) -> Iterator[TextTable]:
    folder = evaluation.corpus.path
    for kind in KINDS:
        measure = FUSED if kind in ("genuine", "impostor") else WORDS
        rows = [
            (
                str(trial.recording.path).removeprefix(f"{folder}{os.sep}"),
                *(trial.recording.speaker, trial.claimed, trial.prompt),
                f"{trial.scores[measure]:.2f}" if np.isfinite(trial.scores[measure]) else "none",
                f"{trial.outcome}: {trial.message}",
            )
            for trial in (evaluation.scores.worst(kind) if measure in evaluation.scores.measures else ())
        ]
        if rows:
            header = "recording", "speaker", "claimed", "prompt", measure, "at the standard level"
            yield TextTable(_WORST_TITLES[kind], header, rows)
