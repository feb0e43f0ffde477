"""Move people to another machine. Takes and consent travel; voiceprints are rebuilt; history stays."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from sayso.arrays import RATE
from sayso.audio import files
from sayso.errors import InputError
from sayso.people.voiceprints import Voiceprints
from sayso.progress import Steps
from sayso.system.own_files import require_not_own
from sayso.vault import export_file, sound
from sayso.vault.export_file import Entry, Reader
from sayso.vault.people import NewTake, People, require_modest
from sayso.vault.records import Imported
from sayso.vault.seal import long_enough

SUFFIX = ".sayso-people"

Existing: TypeAlias = Literal["refuse", "skip", "replace"]  # what to do about a name that is in use


def export_people(
    people: People,
    path: Path,
    passphrase: str,
    names: Sequence[str] | None,
    overwrite: bool,
    progress: Steps | None,
) -> list[str]:
    long_enough(passphrase)
    require_not_own(path)
    if path.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name.")
    with people.database.reading():
        wanted = [names] if isinstance(names, str) else names
        chosen = people.all() if wanted is None else list(dict.fromkeys(map(people.named, wanted)))
        roll = [
            Entry(
                each.name, each.consented_at, tuple((take.text, take.added_at) for take in people.takes(each))
            )
            for each in chosen
        ]
    if not chosen:
        raise InputError("There is nobody to export.")

    def sounds() -> Iterator[bytes]:
        for done, person in enumerate(chosen, 1):
            yield from (people.packed(person, take_id) for take_id in person.take_ids)
            if progress:
                progress(done, len(chosen))

    export_file.write(path, passphrase, roll, sounds())
    return [person.name for person in chosen]


def import_people(
    people: People,
    voiceprints: Voiceprints,
    path: Path,
    passphrase: str,
    existing: Existing,
    progress: Steps | None,
) -> Imported:
    """Each person arrives wholly or not at all, so "skip" can finish an import that was cut short."""
    if existing not in get_args(Existing):
        raise InputError(f"Choose one of {', '.join(get_args(Existing))} for names in use, not {existing!r}.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    added: list[str] = []
    replaced: list[str] = []
    skipped: list[str] = []
    with file:
        reader = Reader(file, path.name, passphrase)
        people.require_room_for(
            [entry.name for entry in reader.roll if existing == "refuse" or not people.find(entry.name)]
        )
        for done, (entry, sounds) in enumerate(zip(reader.roll, reader.sounds(), strict=True), 1):
            present = people.find(entry.name) is not None
            if present and existing == "skip":
                skipped.append(entry.name)
            else:
                _admit(people, voiceprints, reader, entry, sounds, replace=present and existing == "replace")
                (replaced if present else added).append(entry.name)
            if progress:
                progress(done, len(reader.roll))
    return Imported(tuple(added), tuple(replaced), tuple(skipped))


def _admit(
    people: People, voiceprints: Voiceprints, reader: Reader, entry: Entry, sounds: list[bytes], replace: bool
) -> None:
    import soundfile

    try:
        recordings = [sound.unpack(packed) for packed in sounds]
    except (soundfile.SoundFileError, zlib.error, ValueError) as error:
        raise reader.damaged from error
    require_modest(len(recordings), sum(map(len, recordings)) / RATE)
    engine = voiceprints.engine
    heard = [
        (engine.hear(files.read((samples, RATE))), text, at)
        for samples, (text, at) in zip(recordings, entry.takes, strict=True)
    ]
    voiceprint = engine.voiceprint([(take, text) for take, text, _ in heard])
    takes = [NewTake.of(take.samples, text, take.quality, at) for take, text, at in heard]
    with people.changing():
        if replace:
            people.delete(entry.name)
        voiceprints.store(people.add(entry.name, takes, entry.consented_at), voiceprint)
