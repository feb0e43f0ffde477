"""The speaker is the outermost folder that means nothing else, or failing that is in the file's name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.evaluation.naming.files import speakers_in
from sayso.evaluation.naming.terms import SESSION, Meaning, matches, meaning_of, role_of, tidy, words_of
from sayso.evaluation.recording import Recording

_IN_FOLDERS, _IN_FILES = "a folder for each speaker", "files named for their speakers"
_GROUP = r"(?:group|class|team|batch|part|set|room) ?(?:\d+|[a-z])"
_HELD_OUT = r"dev|val|valid"  # beside `train` and `test`; elsewhere two of them are names
_MOST_GROUPS = 5  # with more outer folders than this, nobody doubts that they are people

type _People = Mapping[str, tuple[str, str]]  # by folder: the name, and the role of `Anna_test`


@dataclass(frozen=True)
class Naming:
    layout: str
    recordings: Sequence[Recording]  # the speaker is empty where nothing names one
    doubt: str  # why another reading is possible, if one is


@dataclass(frozen=True)
class _Clues:
    path: Path
    names: Sequence[str]  # outermost first: the speaker, then sessions
    meaning: Meaning  # of all else in the path


def read_names(root: Path, files: Sequence[Path]) -> Naming:
    folders = {file: file.parent.relative_to(root).parts for file in files}
    siblings = defaultdict(set)
    for parts in folders.values():
        for depth, part in enumerate(parts):
            siblings[parts[:depth]].add(part)
    people = {above: _people_among(names) for above, names in siblings.items()}
    clues = [_clues(file, parts, people) for file, parts in folders.items()]
    outer, inner = ({each.names[at].casefold() for each in clues if len(each.names) > at} for at in (0, 1))
    if (len(outer) == 1 < len(inner)) or _are_named_for_inner_folders(clues):
        return _naming(_IN_FOLDERS, [replace(each, names=each.names[1:]) for each in clues], "")
    if len(outer) > 1 and all(each.names for each in clues):
        return _naming(_IN_FOLDERS, clues, _doubt(clues))
    in_files, doubt = speakers_in([file.stem for file in files])
    named = [replace(each, names=[name]) for each, name in zip(clues, in_files, strict=True)]
    if not outer or (len(outer) == 1 and 1 < len(set(in_files)) < len(files)):
        return _naming(_IN_FILES, named, doubt)
    mixed = [
        by_file if not each.names and by_file.names[0].casefold() in outer else each
        for each, by_file in zip(clues, named, strict=True)
    ]
    return _naming(_IN_FOLDERS, mixed, _doubt(clues))


def _meaning(folder: str) -> Meaning:
    if matches(SESSION, folder):
        return Meaning(session=[folder])
    if matches(_HELD_OUT, folder):
        return Meaning(role="test")
    meaning = meaning_of(folder)
    only_a_number = meaning.role and all(map(str.isdecimal, meaning.rest))
    return replace(meaning, rest=[]) if only_a_number or matches(_GROUP, folder) else meaning


def _people_among(folders: set[str]) -> _People:
    """Siblings are of one kind: among names `Sunday` is a name, and among roles `extra` is none."""
    if 2 * sum(bool(_meaning(folder).rest) for folder in folders) < len(folders):
        return {}
    parts = {}
    for folder in folders:
        role = next(filter(role_of, words_of(folder)), "")
        if not role or _meaning(folder).rest:
            parts[folder] = tidy(folder.replace(role, "").strip(" _-.()")), role_of(role)
    shared = Counter(name.casefold() for name, _ in parts.values())
    return {
        folder: (name, role) if role and shared[name.casefold()] > 1 else (tidy(folder), "")
        for folder, (name, role) in parts.items()
    }


def _clues(file: Path, folders: tuple[str, ...], people: Mapping[tuple[str, ...], _People]) -> _Clues:
    names, meanings = [], []
    for depth, folder in enumerate(folders):
        if person := people[folders[:depth]].get(folder):
            names.append(person[0])
            meanings.append(Meaning(role=person[1]))
        else:
            meanings.append(meaning := _meaning(folder))
            meaning.session += meaning.rest if names else []
    own = meaning_of(file.stem)
    role = next((each.role for each in (*reversed(meanings), own) if each.role), "")
    # In a speaker's folder, the_old_man.wav says nothing of their sex.
    sex = next((each.sex for each in meanings if each.sex), "" if names else own.sex)
    session = [word for each in meanings for word in each.session] or ([] if names[1:] else own.session)
    return _Clues(file, names, Meaning(role, sex, session))


def _are_named_for_inner_folders(clues: Sequence[_Clues]) -> bool:
    """As in `london/Anna/Anna_1.wav`, if no inner folder's name recurs under another outer one."""
    outers = defaultdict(set)
    for each in clues:
        stem, names = tidy(each.path.stem).casefold(), [name.casefold() for name in each.names]
        if len(names) < 2 or names[0] in stem or not stem.startswith(names[1]):
            return False
        outers[names[1]].add(names[0])
    return bool(outers) and all(len(own) == 1 for own in outers.values())


def _doubt(clues: Sequence[_Clues]) -> str:
    """Most corpora have more people than sessions."""
    outer, inner = (sorted({each.names[at] for each in clues if len(each.names) > at}) for at in (0, 1))
    if len(outer) >= len(inner) or len(outer) > _MOST_GROUPS:
        return ""
    return (
        f"Folders such as “{outer[0]}” were taken for people, and those inside them, such as "
        f"“{inner[0]}”, for sessions. The inner ones might be the people."
    )


def _naming(layout: str, clues: Sequence[_Clues], doubt: str) -> Naming:
    spellings: dict[str, str] = {}
    recordings = []
    for each in clues:
        name, *inner = each.names or [""]
        speaker = spellings.setdefault(name.casefold(), name)
        session = "/".join([*inner, *each.meaning.session])
        recordings.append(Recording(each.path, speaker, each.meaning.sex, session, role=each.meaning.role))
    return Naming(layout, recordings, doubt)
