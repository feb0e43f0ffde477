"""The bundled synthetic voices, which the demo plays and a chosen voice model is tried on."""

from dataclasses import dataclass
from pathlib import Path

from sayso.text.tables import read_table
from sayso_resources import FOLDER

_TABLE = FOLDER / "demo" / "utterances.tsv"


@dataclass(frozen=True)
class DemoVoice:
    name: str
    enrolment: tuple[tuple[Path, str], ...]  # recordings and their words
    tests: tuple[tuple[Path, str], ...]


def demo_voices() -> list[DemoVoice]:
    rows = read_table(_TABLE, required=("audio", "speaker", "role", "text"))

    def takes(name: str, role: str) -> tuple[tuple[Path, str], ...]:
        chosen = (row for row in rows if row["speaker"] == name and row["role"] == role)
        return tuple((_TABLE.parent / row["audio"], row["text"]) for row in chosen)

    names = dict.fromkeys(row["speaker"] for row in rows)
    return [DemoVoice(name, takes(name, "enroll"), takes(name, "test")) for name in names]
