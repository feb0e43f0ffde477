"""The text file that people keep beside a recording, with its words."""

import re
from pathlib import Path

from sayso.text.tables import read_text

_SAMPLE_RANGE = re.compile(r"\A0 \d{4,} ")  # with which TIMIT's files begin


def words_beside(audio: Path) -> str | None:
    """The words of take.wav, from take.txt, or from take.wav.txt as Windows names it unseen."""
    names = (stem + suffix for stem in (audio.stem, audio.name) for suffix in (".txt", ".TXT"))
    path = next(filter(Path.is_file, (audio.parent / name for name in names)), None)
    return _SAMPLE_RANGE.sub("", read_text(path)) if path else None
