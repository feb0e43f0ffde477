"""Files that appear whole or not at all, whatever stops the program or fills the disk."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sayso.errors import SystemFault


def obstacle_at(path: str | os.PathLike[str]) -> str | None:
    """What is there, if it is no file. A rename would put a file even in the place of a device."""
    if os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113 - Path's can raise
        return None
    return "a folder" if Path(path).is_dir() else "a pipe or a device"


@contextmanager
def draft_of(path: Path, *, private: bool = False) -> Iterator[Path]:
    """An empty file to write, which then takes the place of `path`, or of the file that it links to.

    A private one is owner-only. Any other has the permissions of the file that it replaces.
    """
    if obstacle := obstacle_at(path):
        raise SystemFault(f"Cannot write {path}: it is {obstacle}.")
    target = Path(os.path.realpath(path))
    draft = target.parent / f".sayso-{secrets.token_hex(8)}"
    try:
        target.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            if not private and target.exists():
                if not os.access(target, os.W_OK):
                    raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
                with suppress(OSError):  # a memory stick may keep no permissions
                    shutil.copymode(target, draft)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
            with suppress(OSError):  # Windows and some file systems cannot sync a folder
                _sync(target.parent, os.O_RDONLY)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SystemFault(f"Cannot write {path}: {error.strerror}.") from error


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
