"""A table that says who speaks in each recording: read from a corpus, or written as a start for one."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from sayso.evaluation.naming.terms import role_of, sex_of, tidy
from sayso.evaluation.recording import Recording
from sayso.text.tables import csv_cell, read_sheet

_REQUIRED, _OPTIONAL = ("audio", "speaker"), ("sex", "session", "role", "text")
_SYNONYMS = {
    "audio": ("path", "file", "filename", "file_name", "audio_filepath", "wav", "recording"),
    "speaker": ("speaker_id", "client_id", "person", "name"),
    "sex": ("gender",),
    "role": ("split",),
    "text": ("sentence", "transcript", "transcription"),
}
_EXAMPLE_ROWS = 4


def read_manifest(table: Path) -> list[Recording]:
    """The speaker is empty where a row names none."""
    recordings = []
    spellings: dict[str, str] = {}
    for row in read_sheet(table, _REQUIRED, _OPTIONAL, _SYNONYMS).records():
        audio, name = _unescaped(row["audio"]).replace("\\", "/"), tidy(_unescaped(row["speaker"]))
        sex, session, role, text = (_unescaped(row.get(column, "")) for column in _OPTIONAL)
        places = table.parent / audio, table.parent / "clips" / audio  # the second is Common Voice's
        recordings.append(
            Recording(
                next(filter(os.path.exists, places), places[0]),
                spellings.setdefault(name.casefold(), name),
                sex_of(_keyword(sex)),
                session,
                text,
                role_of(_keyword(role)) or role.lower(),
            )
        )
    return recordings


def manifest_text(recordings: Iterable[Recording], folder: Path, delimiter: str = ",") -> str:
    """For a file in `folder`. Paths are relative to it wherever the recordings lie below it."""
    text = io.StringIO()
    table = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    table.writerow([*_REQUIRED, *_OPTIONAL])
    for each in recordings:
        audio = each.path.relative_to(folder) if each.path.is_relative_to(folder) else each.path
        cells = audio.as_posix(), each.speaker, each.sex, each.session, each.role, each.text
        table.writerow(map(csv_cell, cells))
    return text.getvalue()


def manifest_advice(recordings: Sequence[Recording], folder: Path) -> str:
    """How to settle who is who, with a few of the corpus's own rows."""
    some = recordings[:: max(1, len(recordings) // _EXAMPLE_ROWS)][:_EXAMPLE_ROWS]
    return (
        f"To say who speaks, and which recordings have the role enroll or test, save a table like this as "
        f"{folder / 'manifest.csv'}:\n{manifest_text(some, folder).rstrip()}"
    )


def _unescaped(cell: str) -> str:
    return cell[1:] if csv_cell(cell[1:]) == cell else cell


def _keyword(cell: str) -> str:
    """The first word, as of `Test.` or `female_feminine`."""
    return re.split(r"[\W_]", unicodedata.normalize("NFKC", cell))[0]
