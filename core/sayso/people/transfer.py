"""Move people to another machine, or back them up. Takes and consent travel, and voiceprints are rebuilt.

An export of everyone also carries the history, the level and the calibration.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, get_args

from sayso.arrays import RATE
from sayso.audio import files
from sayso.errors import InputError
from sayso.people.voiceprints import Voiceprints
from sayso.progress import Steps
from sayso.system.own_files import require_not_own
from sayso.vault import export_file, shown, sound
from sayso.vault.export_file import Backup, ExportReader, RollEntry
from sayso.vault.history import History
from sayso.vault.levels import checked_level
from sayso.vault.people import NewTake, People, require_modest
from sayso.vault.policy import Policy, change_policy, read_policy
from sayso.vault.records import Imported
from sayso.vault.schema import ANYONE
from sayso.vault.seal import long_enough

SUFFIX = ".sayso-people"

type Existing = Literal["refuse", "skip", "replace"]  # what to do about a name that is in use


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
            RollEntry(
                each.name,
                each.consented_at,
                tuple((take.text, take.added_at) for take in people.takes(each)),
                list(shown.read(people.database, each.id)),
                each.id,
            )
            for each in chosen
        ]
        backup = _backup(people) if names is None else None
        history = History(people).everything() if backup else []
    if not chosen:
        raise InputError("There is nobody to export.")

    def sounds() -> Iterator[bytes]:
        for done, person in enumerate(chosen, 1):
            yield from (people.packed(person, take_id) for take_id in person.take_ids)
            if progress:
                progress(done, len(chosen))

    export_file.write(path, passphrase, roll, sounds(), backup, history)
    if backup:
        change_policy(people.database, last_backup=backup.made_at)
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
    if existing not in get_args(Existing.__value__):
        raise InputError(
            f"Choose one of {', '.join(get_args(Existing.__value__))} for names in use, not {existing!r}."
        )
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    added: list[str] = []
    replaced: list[str] = []
    skipped: list[str] = []
    with file:
        reader = ExportReader(file, path.name, passphrase)
        people.require_room_for(
            [entry.name for entry in reader.roll if existing == "refuse" or not people.find(entry.name)]
        )
        restored = _restore(people, reader.backup) if reader.backup else []
        for done, (entry, sounds) in enumerate(zip(reader.roll, reader.sounds(), strict=True), 1):
            present = people.find(entry.name) is not None
            if present and existing == "skip":
                skipped.append(entry.name)
            else:
                _admit(people, voiceprints, reader, entry, sounds, present and existing == "replace")
                (replaced if present else added).append(entry.name)
            if progress:
                progress(done, len(reader.roll))
    if (added or skipped) and _merge_history(people, reader, replaced):
        restored.insert(0, "history")
    return Imported(tuple(added), tuple(replaced), tuple(skipped), tuple(restored))


def _backup(people: People) -> Backup:
    policy, seen = read_policy(people.database), list(shown.read(people.database, ANYONE))
    return Backup(datetime.now(UTC).isoformat(), policy.level, policy.history_days, policy.calibration, seen)


def _restore(people: People, backup: Backup) -> list[str]:
    """Only an empty vault takes the settings, and only those that it still has at their defaults."""
    with people.database.writing():
        shown.remember(people.database, ANYONE, backup.shown)
        if people.by_id():
            return []
        policy, default = read_policy(people.database), Policy()
        carried = {
            "level": checked_level(backup.level),
            "calibration": backup.calibration,
            "history_days": backup.history_days,
            "last_backup": backup.made_at,
        }
        changes = {
            name: value
            for name, value in carried.items()
            if value is not None and getattr(policy, name) == getattr(default, name)
        }
        change_policy(people.database, **changes)
    return [name for name in ("level", "calibration") if name in changes]


def _merge_history(people: People, reader: ExportReader, replaced: Sequence[str]) -> int:
    """The time of consent tells a person from a namesake, whose history this is not."""
    with people.database.writing():
        if not read_policy(people.database).history_days:
            return 0
        owners: dict[str | None, str | None] = {None: None}
        for entry in reader.roll:
            person = people.find(entry.name)
            if person and person.consented_at == entry.consented_at and entry.name not in replaced:
                owners[entry.id] = person.id
        rows = (replace(row, owner=owners[row.owner]) for row in reader.history if row.owner in owners)
        return History(people).merge(rows)


def _admit(
    people: People,
    voiceprints: Voiceprints,
    reader: ExportReader,
    entry: RollEntry,
    sounds: list[bytes],
    replacing: bool,
) -> None:
    import soundfile

    try:
        recordings = [sound.unpack(packed) for packed in sounds]
    except (soundfile.SoundFileError, zlib.error, ValueError) as error:
        raise reader.damaged from error
    require_modest(len(recordings), sum(map(len, recordings)) / RATE)
    heard = [
        (voiceprints.models.hear(files.read((samples, RATE))), text, at)
        for samples, (text, at) in zip(recordings, entry.takes, strict=True)
    ]
    voiceprint = voiceprints.made_of((take, text) for take, text, _ in heard)
    if replacing and isinstance(voiceprint, str):
        raise InputError(
            f"The takes of {entry.name} in this file cannot be used. {voiceprint} Theirs were kept."
        )
    takes = [NewTake.of(take.samples, text, take.quality, at) for take, text, at in heard]
    with people.changing():
        if replacing:
            person = people.replace_takes(people.named(entry.name), takes)
        else:
            person = people.add(entry.name, takes, entry.consented_at)
        shown.remember(people.database, person.id, entry.shown)
        voiceprints.store(person, voiceprint)
