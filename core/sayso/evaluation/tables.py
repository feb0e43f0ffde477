"""An evaluation's figures as tables of text, the same in the terminal, the report and the window."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sayso.evaluation.results import Evaluation, SpottingFigures
from sayso.evaluation.scores import FUSED, KINDS, LEVELS, WORDS, Kind
from sayso.scorers.registry import SCORERS

KIND_NAMES: Mapping[Kind, str] = {
    "genuine": "genuine attempts",
    "impostor": "impostors",
    "replay": "other sentences",
    "one-word": "one word exchanged",
}


@dataclass(frozen=True)
class TextTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def stacked(cell: str) -> tuple[str, str]:
    """A figure and its interval, to go on two lines; or any other text and nothing."""
    found = re.fullmatch(r"(\S+) \((\S+ to \S+)\)", cell)
    return (found[1], found[2]) if found else (cell, "")


def tables(evaluation: Evaluation) -> list[TextTable]:
    if not evaluation.scores.any_judged:
        return [speaker_table(evaluation)]
    made = _genuine, _others, speaker_table, _voice, _costs, _levels, _words, _spotting, _steps
    return [table for make in made if (table := make(evaluation)).rows]


def label_of(measure: str) -> str:
    return ({FUSED: "All methods fused", WORDS: "Words"} | {each.name: each.label for each in SCORERS})[
        measure
    ]


def shortened(name: str) -> str:
    """For an axis. Numbered names differ at the end."""
    return name if len(name) <= 16 else f"{name[:10]}…{name[-5:]}"


def speaker_table(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "Errors by speaker",
        (
            "speaker",
            "not accepted",
            "others passed as them",
            "passed as others",
            "misidentified",
            "mostly as",
        ),
        [
            (
                each.speaker + (" (not enrolled)" if each.speaker in evaluation.refused else ""),
                *(
                    f"{errors:,} of {trials:,}"
                    for errors, trials in (
                        each.not_accepted,
                        each.impersonated,
                        each.impersonating,
                        each.misidentified,
                    )
                ),
                each.taken_for,
            )
            for each in evaluation.speakers
        ],
        "At the standard level, those with most errors first.",
    )


def spotting_table(figures: Iterable[tuple[str, SpottingFigures]]) -> TextTable:
    return TextTable(
        "Vowel spotting",
        ("spotter", "found", "false", "frames right"),
        [(name, f.found.percent, f.false.percent, f.frames_right.percent) for name, f in figures],
        "A labelled phone is spotted if a segment covers its midpoint. Found is the share of the phones "
        "sought that are, and false that of all other phones, pauses aside.",
    )


def _genuine(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "How genuine attempts end",
        ("level", "group", "not accepted", "asked again"),
        [(e.level, e.group, e.not_accepted.percent, e.retried.percent) for e in evaluation.decisions],
        "Voice, words and quality all count. Those asked again are part of those not accepted.",
    )


def _others(evaluation: Evaluation) -> TextTable:
    kinds = [kind for kind in KINDS if kind in evaluation.decisions[0].accepted]
    return TextTable(
        "Wrong attempts accepted",
        ("level", "group", *(KIND_NAMES[kind] for kind in kinds)),
        [
            (e.level, e.group, *(e.accepted[kind].percent if kind in e.accepted else "" for kind in kinds))
            for e in evaluation.decisions
        ],
        "Voice, words and quality all count.",
    )


def _voice(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "Telling voices apart",
        ("method", "group", "genuine", "impostors", "equal error", "identified"),
        [
            (
                label_of(e.method),
                e.group,
                f"{e.genuine:,}",
                f"{e.impostor:,}",
                e.equal_error.percent,
                e.identified.percent,
            )
            for e in evaluation.voice
        ],
        "The fused score decides. A recording is identified if its speaker outscores all its impostors.",
    )


def _costs(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "Detection costs",
        ("method", "group", "minDCF", "Cllr"),
        [(label_of(e.method), e.group, e.min_dcf.plain, e.cllr.plain) for e in evaluation.voice],
        "Each is 0 for a perfect system and 1 for a useless one.",
    )


def _levels(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "The voice at each level",
        ("level", "method", "group", "false accepts", "false rejects"),
        [
            (
                level,
                label_of(e.method),
                e.group,
                e.false_accepts[level].percent,
                e.false_rejects[level].percent,
            )
            for level in LEVELS
            for e in evaluation.voice
        ],
        "Each method alone against its own threshold, whatever the words.",
    )


def _words(evaluation: Evaluation) -> TextTable:
    return TextTable(
        "Telling right words from wrong",
        ("wrong text", "equal error"),
        [(KIND_NAMES[kind], error.percent) for kind, error in evaluation.words.items()],
        "The right speaker's recording, offered for a prompt that it does not answer.",
    )


def _spotting(evaluation: Evaluation) -> TextTable:
    return spotting_table(evaluation.spotting.items())


def _steps(evaluation: Evaluation) -> TextTable:
    groups = list(dict.fromkeys(group for step in evaluation.steps for group in step.equal_error))
    return TextTable(
        "From the papers to Sayso",
        ("method", "step", *(f"equal error: {group}" for group in groups), "gain"),
        [
            (
                label_of(step.method),
                step.change,
                *(step.equal_error[group].percent for group in groups),
                step.gain.points if step.gain else "",
            )
            for step in evaluation.steps
        ],
        "Each step keeps the changes above it. The gain is the fall in equal error, in percentage points; "
        "if its interval holds zero, this corpus cannot tell the two steps apart.",
    )
