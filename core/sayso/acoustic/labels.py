"""Saving tiers of segments for other programs: Praat, Audacity and spreadsheets."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sayso.acoustic.evidence import Segment
from sayso.errors import InputError
from sayso.features.contours import HERTZ_COLUMNS, Measurement
from sayso.system.own_files import saved_draft
from sayso.text.tables import csv_cell

type Tiers = Mapping[str, Sequence[Segment]]  # by name; within a tier, in order and without overlap
type Points = Mapping[str, Iterable[tuple[float, str]]]  # by name; seconds and a mark

FORMATS = {".TextGrid": "Praat TextGrid", ".txt": "Audacity labels", ".csv": "CSV table"}


def write(
    path: Path,
    tiers: Tiers,
    duration_s: float,
    *,
    points: Points | None = None,
    measured: Mapping[Segment, Measurement] | None = None,
) -> None:
    """Write the tiers of a recording `duration_s` long, in the format that the path's suffix names.

    Only a TextGrid has room for `points`, and only CSV for what was `measured` in each segment.
    """
    suffix = path.suffix.lower()
    if suffix not in map(str.lower, FORMATS):
        raise InputError(f"The name {path.name} must end in one of {', '.join(FORMATS)}.")
    with saved_draft(path) as draft:
        match suffix:
            case ".textgrid":
                _write_textgrid(draft, tiers, points or {}, duration_s)
            case ".txt":
                _write_audacity(draft, tiers)
            case ".csv":
                _write_csv(draft, tiers, measured)


def _write_textgrid(path: Path, tiers: Tiers, points: Points, duration_s: float) -> None:
    from praatio.textgrid import IntervalTier, PointTier, Textgrid

    end_s = max([duration_s, *(tier[-1].end_s for tier in tiers.values() if tier)])
    grid = Textgrid(0, end_s)
    for name, tier in tiers.items():
        # Rounding keeps neighbours that touch from overlapping in the last bit.
        entries = [(round(s.start_s, 6), min(round(s.end_s, 6), end_s), s.label) for s in tier]
        grid.addTier(IntervalTier(name, entries, 0, end_s))
    for name, marks in points.items():
        grid.addTier(PointTier(name, [(round(at_s, 6), mark) for at_s, mark in marks], 0, end_s))
    grid.save(str(path), format="long_textgrid", includeBlankSpaces=True)


def _write_audacity(path: Path, tiers: Tiers) -> None:
    """A label file is one track, so the tiers are merged."""
    segments = sorted((segment for tier in tiers.values() for segment in tier), key=lambda s: s.start_s)
    lines = (f"{s.start_s:.6f}\t{s.end_s:.6f}\t{s.label}\n" for s in segments)
    path.write_text("".join(lines), encoding="utf-8")


def _write_csv(path: Path, tiers: Tiers, measured: Mapping[Segment, Measurement] | None) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to show IPA
        table = csv.writer(file)
        table.writerow(["tier", "start", "end", "label", *(() if measured is None else HERTZ_COLUMNS)])
        for name, tier in tiers.items():
            for s in tier:
                hertz = measured[s].whole_hertz().values() if measured else ()
                table.writerow(
                    [csv_cell(name), f"{s.start_s:.3f}", f"{s.end_s:.3f}", csv_cell(s.label), *hertz]
                )
