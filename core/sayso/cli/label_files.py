"""Where `sayso vowels --save` puts each recording's labels, and where it must not."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sayso.audio.files import SUFFIXES
from sayso.errors import InputError
from sayso.system.own_files import require_not_own


class LabelFiles:
    def __init__(self, recordings: Sequence[Path], suffix: str, folder: Path | None, overwrite: bool) -> None:
        self._suffix, self._folder, self._overwrite = suffix, folder, overwrite
        self._inputs = {_identity(audio) for audio in recordings}
        self._sharing: defaultdict[str, list[Path]] = defaultdict(list)
        for audio in filter(os.path.isfile, recordings):
            self._sharing[_folded(self._path(audio))].append(audio)

    def of(self, audio: Path) -> Path:
        """Raises InputError if saving there would cost a file that the user has not given up."""
        path = self._path(audio)
        if rivals := [
            other for other in self._sharing[_folded(path)] if _identity(other) != _identity(audio)
        ]:
            raise InputError(
                f"{audio} and {rivals[0]} would both be saved as {path}, so neither is. "
                "Rename one, or save them in separate folders."
            )
        require_not_own(path)
        if os.path.lexists(path):
            if _identity(path) in self._inputs:
                raise InputError(f"The labels of {audio} would replace {path}, which is one of the inputs.")
            if owner := _transcribed(path):
                raise InputError(f"The labels of {audio} would replace {path}, the words of {owner}.")
            if not self._overwrite:
                raise InputError(f"{path} exists. Add --overwrite to replace it.")
        return path

    def _path(self, audio: Path) -> Path:
        # Not NAME.txt, which holds the recording's words, nor NAME.TextGrid, which may hold an annotation.
        return (self._folder or audio.parent) / f"{audio.stem}.vowels{self._suffix}"


def _folded(path: Path) -> str:
    """The same for names that macOS, Windows or a memory stick would take for one."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()


def _identity(path: Path) -> object:
    """The same for every name of a file."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return path


def _transcribed(path: Path) -> Path | None:
    """The recording whose words a text file would be taken for."""
    text = Path(os.path.realpath(path))
    if text.suffix.lower() != ".txt":
        return None
    names = (text.stem + cased for suffix in SUFFIXES for cased in (suffix, suffix.upper()))
    return next(filter(Path.is_file, map(text.with_name, names)), None)
