"""Keep whatever saves a file for the user from replacing one of Sayso's own."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sayso.errors import InputError
from sayso.system import settings
from sayso.system.drafts import draft_of, obstacle_at
from sayso.system.paths import user_path
from sayso_resources import FOLDER

VAULT_MARK = b"Says"  # SQLite's application id
_MARK_OFFSET = 68
_JOURNAL = re.compile(r"(.+)-(journal|wal|shm)", re.IGNORECASE)
_KEY = re.compile(r"[0-9a-f]{32}\.key", re.IGNORECASE)


def require_not_own(path: str | os.PathLike[str]) -> None:
    """Raise InputError if `path` is, links to or would become a file that Sayso depends on, or is no file."""
    if obstacle := obstacle_at(path):
        raise InputError(f"{path} is {obstacle}. Name a file to save to.")
    if what := _role(Path(os.path.realpath(path))):
        raise InputError(f"{path} is {what}, which Sayso never saves over. Choose another file.")


@contextmanager
def saved_file(path: Path) -> Iterator[IO[bytes]]:
    """`settings.private_file`, for a path that the user chose."""
    require_not_own(path)
    with settings.private_file(path) as file:
        yield file


@contextmanager
def saved_draft(path: Path) -> Iterator[Path]:
    """`draft_of`, for a path that the user chose and a file that holds no secret."""
    require_not_own(path)
    with draft_of(path) as draft:
        yield draft


def _role(path: Path) -> str | None:
    journal = _JOURNAL.fullmatch(path.name)
    if _is_vault(path) or (journal and _is_vault(path.with_name(journal[1]))):
        return "part of a vault"
    if _KEY.fullmatch(path.name) or any(_same(path, key) for key in settings.keys_folder().glob("*.key")):
        return "the key of a vault"
    if path.is_relative_to(FOLDER.resolve()):
        return "part of the program"
    roles = {
        settings.settings_path(): "the settings file",
        settings.calibration_path(): "the calibration",
        settings.voice_model_path(): "the neural voice model",
        Path(os.environ.get("SAYSO_VOICE_MODEL") or settings.voice_model_path()): "the neural voice model",
    }
    return next((role for own, role in roles.items() if _same(path, user_path(own))), None)


def _is_vault(path: Path) -> bool:
    """Any vault is known by its header. The default one may also be damaged, or not made yet."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                header = file.read(_MARK_OFFSET + len(VAULT_MARK))
            if header.startswith(b"SQLite") and header[_MARK_OFFSET:] == VAULT_MARK:
                return True
    return _same(path, settings.vault_path())


def _same(path: Path, own: Path) -> bool:
    try:
        return path.samefile(own)
    except OSError:
        return path == Path(os.path.realpath(own))
