"""The vault's file: making it, refusing a wrong one, and transactions that threads and processes share."""

import re
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from sayso.errors import InputError, SaysoError, SystemFault
from sayso.vault import keys, schema
from sayso.vault.seal import KEY_BYTES, Seal

PATIENCE_S = 60.0  # with another program that is writing
_SMALLEST_DATABASE_BYTES = 512


class Database:
    """An open vault; in memory, key included, if `path` is None."""

    seal: Seal
    key_place: str

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._mutex = threading.RLock()
        self._closed = False
        self._damaged = (
            f"The vault {path} is damaged, or has been altered outside Sayso, or its key is the wrong one. "
            "It was left as it is; restore it from a backup."
        )
        if path is not None:
            self._claim(path)
        with self._explained(), ExitStack() as on_failure:
            self._sql = sqlite3.connect(
                ":memory:" if path is None else path.absolute(),
                timeout=PATIENCE_S,
                isolation_level=None,
                check_same_thread=False,
            )
            on_failure.callback(self._sql.close)
            for setting in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
                self._sql.execute(f"PRAGMA {setting}")
            if not (self._pragma("page_count") == 0 and self._create()):
                self._unseal()
            # A write-ahead log lets an attempt be recorded without waiting for the disk.
            self._patiently("journal_mode = WAL")
            self._sql.execute("PRAGMA synchronous = NORMAL")
            on_failure.pop_all()

    def close(self) -> None:
        with self._mutex:
            self._sql.close()
            self._closed = True

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One steady view of the vault. May nest in itself and in `writing`."""
        with self._transaction("BEGIN"):
            yield self._sql

    @contextmanager
    def writing(self, *, flush: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. May nest in itself.

        A flush moves the change into the vault's own file and empties the log: it then survives a power
        cut, is part of any copy of the file, and what it erased is gone from both.
        """
        with self._transaction("BEGIN IMMEDIATE") as outermost:
            yield self._sql
        if not (flush and outermost):
            return
        try:
            with self._mutex, self._explained():
                self._patiently("wal_checkpoint(TRUNCATE)")
        except SystemFault as fault:
            raise SystemFault(f"{fault} The change was made, but so far only in {self.path}-wal.") from fault

    def state(self, name: str) -> Any:
        with self.reading() as sql:
            row = sql.execute("SELECT sealed FROM state WHERE name = ?", (name,)).fetchone()
        return self.seal.open_json(row and row[0], f"state/{name}")

    def set_state(self, name: str, value: object) -> None:
        with self.writing() as sql:
            sealed = self.seal.close_json(value, f"state/{name}")
            sql.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (name, sealed))

    def _claim(self, path: Path) -> None:
        """See that an owner-only file is there. Only SQLite may open it: closing it would drop its locks."""
        try:
            if not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            size = path.stat().st_size
            if not path.is_file() or 0 < size < _SMALLEST_DATABASE_BYTES:
                raise self._no_vault()
            if size == 0:
                path.chmod(0o600)
        except OSError as error:
            raise SystemFault(f"Cannot open the vault {path}: {error.strerror}.") from error

    def _create(self) -> bool:
        """Lay out a new vault, unless another program has just done so."""
        with self.writing(flush=False) as sql:
            if self._pragma("application_id") != 0:
                return False
            vault_id, key = secrets.token_hex(16), secrets.token_bytes(KEY_BYTES)
            in_keyring = self.path is not None and keys.keep(vault_id, key)
            self.seal = Seal(key, self._damaged)
            self.key_place = "memory" if self.path is None else keys.place(vault_id, in_keyring)
            sql.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {schema.FORMAT}")
            for statement in schema.TABLES:
                sql.execute(statement)
            sql.execute("INSERT INTO vault VALUES (?, ?, 0)", (vault_id, in_keyring))
            for name in (schema.POLICY, schema.OPERATOR, schema.ANYONE):
                self.set_state(name, {})
        return True

    def _unseal(self) -> None:
        if self._pragma("application_id") != schema.APPLICATION_ID:
            raise self._no_vault()
        if self._pragma("user_version") > schema.FORMAT:
            raise InputError(f"The vault {self.path} is from a newer release of Sayso. Upgrade to open it.")
        vault_id, in_keyring = self._sql.execute("SELECT id, in_keyring FROM vault").fetchone() or ("", 0)
        if not re.fullmatch("[0-9a-f]{32}", str(vault_id)):  # it becomes part of a path
            raise SystemFault(self._damaged)
        self.seal = Seal(keys.fetch(vault_id, bool(in_keyring)), self._damaged)
        self.key_place = keys.place(vault_id, bool(in_keyring))
        self.state(schema.POLICY)  # proves the key

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[bool]:
        with self._mutex, self._explained():
            if self._closed:
                raise InputError("The vault has been closed.")
            if self._sql.in_transaction:
                yield False
                return
            with self._sql:  # commits, or rolls back
                self._sql.execute(begin)
                yield True

    def _pragma(self, name: str) -> int:
        return int(self._sql.execute(f"PRAGMA {name}").fetchone()[0])

    def _patiently(self, pragma: str) -> None:
        """Run one of the two pragmas that give up at once if another program is running the same."""
        deadline_s = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline_s:
            try:
                if self._sql.execute(f"PRAGMA {pragma}").fetchone()[0] != 1:  # a checkpoint's "busy"
                    return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
            time.sleep(0.005)
        raise self._busy()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except UnicodeDecodeError as error:  # SQLite's complaint about a damaged schema quotes its bytes
            raise SystemFault(self._damaged) from error

    def _explain(self, error: sqlite3.Error) -> SaysoError:
        match _code(error):
            case sqlite3.SQLITE_NOTADB:
                return self._no_vault()
            case sqlite3.SQLITE_BUSY:
                return self._busy()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return SystemFault(f"The disk that holds the vault {self.path} is full or failing.")
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return SystemFault(f"Cannot write to the vault {self.path} or its folder. Check permissions.")
        return SystemFault(self._damaged)

    def _no_vault(self) -> InputError:
        return InputError(f"{self.path} is not a Sayso vault. It was left as it is.")

    def _busy(self) -> SystemFault:
        return SystemFault(f"Another program has kept the vault {self.path} busy for {PATIENCE_S:.0f} s.")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte drops the extended code's detail
