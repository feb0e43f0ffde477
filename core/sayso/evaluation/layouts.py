"""The layouts in which corpora come, each recognised by its names and read into recordings."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.audio.files import SUFFIXES
from sayso.errors import InputError
from sayso.evaluation.manifest import read_manifest
from sayso.evaluation.naming.folders import read_names
from sayso.evaluation.recording import LeftOut, Recording
from sayso.text.sidecar import words_beside
from sayso.text.tables import read_text

_TABLES = (".tsv", ".csv")
_NOTES = (".txt", ".phn", ".wrd", ".md", ".doc", ".pdf", ".json", ".html", ".textgrid", *_TABLES)
MANIFEST = "a manifest"
_TIMIT = re.compile(r".*[/-](?P<name>[fm][a-z]{3}\d)/s[aix]\d+\.\w+")
_REGION = re.compile(r"\bdr\d(?=[/-][^/]+/[^/]+$)")
_LIBRISPEECH = re.compile(r"(?P<speaker>\d+)-(?P<chapter>\d+)-\d+")

type _Reader = Callable[[Path], Recording]  # raises InputError for a file that does not belong


@dataclass(frozen=True)
class Listing:
    layout: str
    recordings: Sequence[Recording]  # the speaker is empty where nothing names one
    left_out: Sequence[LeftOut]
    doubt: str = ""  # why another reading is possible, if one is


def list_recordings(path: Path) -> Listing:
    """Everything that a manifest or a folder names. No audio is opened yet."""
    if path.is_file() and path.suffix.lower() in SUFFIXES:
        raise InputError(f"{path} is one recording. Give the folder that holds everyone's, or a manifest.")
    if path.is_file():
        return _manifest(path)
    if not path.is_dir():
        raise InputError(f"There is no folder or manifest at {path}.")
    files = sorted(_files(path, frozenset()), key=_counting_order)
    tables = [file for file in files if file.parent == path and file.suffix.lower() in _TABLES]
    if manifests := [table for table in tables if table.stem.lower() in ("utterances", "manifest")]:
        return _manifest(manifests[0])
    if any(_TIMIT.fullmatch(file.as_posix().lower()) for file in files):
        return _each("TIMIT", files, _timit)
    if transcripts := [file for file in files if file.name.endswith(".trans.txt")]:
        return _each("LibriSpeech", files, _librispeech(path, transcripts))
    for table in tables:
        if table.stem.lower() in ("metadata", "validated"):  # these need not name speakers
            with suppress(InputError):
                return _manifest(table)
    naming = read_names(path, [file for file in files if file.suffix.lower() in SUFFIXES])
    named = {each.path: each for each in naming.recordings}
    listing = _each(
        naming.layout, files, lambda file: replace(named[file], text=_words(file), phones=_phones(file))
    )
    return replace(listing, doubt=naming.doubt)


def _counting_order(file: Path) -> list[str]:
    """Take 2 comes before take 10."""
    return [re.sub(r"\d+", lambda number: number[0].zfill(12), part) for part in file.parts]


def _files(folder: Path, above: frozenset[Path]) -> Iterable[Path]:
    """Every file but the hidden ones, through linked folders too, unless a link leads back up."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX"))]
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be read: {error.strerror}.") from error
    above |= {folder.resolve()}
    for entry in entries:
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in above:
            yield from _files(entry, above)


def _each(layout: str, files: Iterable[Path], reader: _Reader) -> Listing:
    recordings, left_out = [], []
    for file in files:
        if file.suffix.lower() in SUFFIXES:
            try:
                recordings.append(reader(file))
            except InputError as error:
                left_out.append(LeftOut.because(file, error))
        elif file.suffix.lower() not in _NOTES:
            left_out.append(LeftOut(file, "It is not named as a recording."))
    return Listing(layout, recordings, left_out)


def _phones(file: Path) -> Path | None:
    labels = (file.parent / (file.stem + suffix) for suffix in (".phn", ".PHN"))
    return next(filter(os.path.isfile, labels), None)


def _words(file: Path) -> str:
    return " ".join((words_beside(file) or "").split())


def _manifest(table: Path) -> Listing:
    return Listing(MANIFEST, [replace(each, phones=_phones(each.path)) for each in read_manifest(table)], [])


def _timit(file: Path) -> Recording:
    spelled = file.as_posix().lower()
    if not (found := _TIMIT.fullmatch(spelled)):
        raise InputError("It is not named as a TIMIT sentence.")
    region = _REGION.search(spelled)
    name, phones = found["name"], _phones(file)
    return Recording(
        file, name, name[0], "1", _words(file), region=region[0] if region else "", phones=phones
    )


def _librispeech(root: Path, transcripts: Iterable[Path]) -> _Reader:
    lines = (line.partition(" ") for file in transcripts for line in read_text(file).splitlines())
    texts = {name: words.lower() for name, _, words in lines}
    sexes: dict[str, str] = {}
    for table in (root / "SPEAKERS.TXT", root.resolve().parent / "SPEAKERS.TXT"):
        if table.is_file():
            sexes |= dict(re.findall(r"(?m)^(\d+)\s*\|\s*([fm])", read_text(table).lower()))

    def reader(file: Path) -> Recording:
        if not (found := _LIBRISPEECH.fullmatch(file.stem)):
            raise InputError("It is not named speaker-chapter-number, as LibriSpeech's recordings are.")
        speaker = found["speaker"]
        return Recording(file, speaker, sexes.get(speaker, ""), found["chapter"], texts.get(file.stem, ""))

    return reader
