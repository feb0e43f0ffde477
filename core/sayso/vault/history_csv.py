"""The history as tables with a header, in which no user's text can act as a spreadsheet formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from sayso.scorers.registry import SCORERS
from sayso.text.phrases import local_time
from sayso.text.tables import csv_cell
from sayso.vault.records import Attempt, Attendance


def to_csv(attempts: Iterable[Attempt]) -> str:
    scores = ["voice", "words", *(scorer.name for scorer in SCORERS)]
    header = ["time", "name", "task", "live", "prompt", "outcome", "reason", "level"]
    header += [column for score in scores for column in (score, f"{score}_threshold")]
    header += ["attempt_id", "kind", "purpose", "action_error"]
    return _table(header, (_row(each, scores) for each in attempts))


def attendance_csv(present: Iterable[Attendance]) -> str:
    """Times are local, like the day."""
    rows = (
        [csv_cell(each.name), local_time(each.first), local_time(each.last), each.count] for each in present
    )
    return _table(["name", "first", "last", "count"], rows)


def _row(attempt: Attempt, scores: Sequence[str]) -> list[str]:
    name, prompt, purpose, error = (
        csv_cell(text or "") for text in (attempt.name, attempt.prompt, attempt.purpose, attempt.action_error)
    )
    row = [attempt.at.isoformat(timespec="seconds"), name, attempt.task, "yes" if attempt.live else "no"]
    row += [prompt, attempt.outcome, attempt.reason, attempt.level]
    for score in map({"voice": attempt.voice, "words": attempt.words, **attempt.methods}.get, scores):
        row += [f"{score.value:.4f}", f"{score.threshold:.4f}"] if score else ["", ""]
    return [*row, attempt.attempt_id, attempt.kind, purpose, error]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([header, *rows])
    return table.getvalue().encode(errors="backslashreplace").decode()  # an argument may not have been UTF-8
