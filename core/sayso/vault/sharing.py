"""File locks that hold whatever else in the process opens the vault's files.

SQLite's own are POSIX locks, which a process loses when it closes any descriptor of the file, as a file
dialog does. Another program then takes itself for the last user and deletes the write-ahead log. Linux has
locks that belong to one open file instead, and that SQLite's respect. Windows' locks are of that kind
already. Elsewhere the vault uses a rollback journal, which is slower but needs no lock between
transactions.
"""

import os
import struct
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

REINFORCED = sys.platform == "linux"
PATIENCE_S = 60.0  # with another program that is writing

# Offsets of lock bytes. The first two are SQLite's: see "WAL-mode File Format" in its manual.
_VAULT_IN_USE = 2**30 + 2
_INDEX_IN_USE = 128  # in the -shm file
_WRITER, _READERS = 2**30 + 512, 2**30 + 513


def journal_mode() -> str:
    return "WAL" if REINFORCED or sys.platform == "win32" else "DELETE"


class FileLocks:
    """The locks of one connection. Each raises TimeoutError if it cannot be had."""

    def __init__(self, path: Path | None) -> None:
        self._path = path.resolve() if path and REINFORCED else None
        self._files = [os.open(self._path, os.O_RDWR)] if self._path else []
        self.close = weakref.finalize(self, _close_all, self._files)

    def keep_log(self) -> None:
        """Until `close`, keep other connections from deleting the log or rebuilding its index."""
        if self._path:
            self._files.append(os.open(f"{self._path}-shm", os.O_RDONLY))
            _lock(self._files[0], _VAULT_IN_USE, "F_RDLCK")
            _lock(self._files[1], _INDEX_IN_USE, "F_RDLCK")

    def reading(self) -> AbstractContextManager[None]:
        return self._holding(_READERS, "F_RDLCK")

    def writing(self) -> AbstractContextManager[None]:
        """A writer only appends to the log, so readers go on."""
        return self._holding(_WRITER, "F_WRLCK")

    def checkpointing(self) -> AbstractContextManager[None]:
        """Within `writing`."""
        return self._holding(_READERS, "F_WRLCK")

    @contextmanager
    def _holding(self, byte: int, kind: str) -> Iterator[None]:
        try:
            if self._files:
                _lock(self._files[0], byte, kind)
            yield
        finally:
            if self._files:
                _lock(self._files[0], byte, "F_UNLCK")


def _lock(descriptor: int, byte: int, kind: str) -> None:
    if sys.platform == "linux":
        import fcntl

        request = struct.pack("hhqqi0q", getattr(fcntl, kind), os.SEEK_SET, byte, 1, 0)
        deadline_s = time.monotonic() + PATIENCE_S
        while True:
            try:
                fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, request)
                return
            except BlockingIOError:
                if time.monotonic() > deadline_s:
                    raise TimeoutError from None
                time.sleep(0.001)


def _close_all(descriptors: list[int]) -> None:
    while descriptors:
        os.close(descriptors.pop())
