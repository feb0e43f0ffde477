"""The vault's file: making it, refusing a wrong one, and transactions that threads and processes share."""

import re
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from sayso.errors import InputError, SaysoError, SystemFault
from sayso.vault import keys, schema, sharing
from sayso.vault.seal import KEY_BYTES, Seal

# How far a change has come when its transaction ends. In the "log" it survives a kill; "synced", a power cut
# too. In the "file" it is part of any copy of the vault, and what it erased is gone from file and log.
type Reach = Literal["log", "synced", "file"]

_SMALLEST_DATABASE_BYTES = 512
_LONGEST_LOG_BYTES = 4 * 2**20
_SETTINGS = (
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "fullfsync = ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "wal_autocheckpoint = 0",  # checkpoints need `FileLocks.checkpointing`
)


class Database:
    """An open vault; in memory, key included, if `path` is None. If `sealed`, `unseal` fetches the key."""

    seal: Seal

    def __init__(
        self, path: Path | None, keyring_wait_s: float = keys.PATIENCE_S, sealed: bool = False
    ) -> None:
        self.path, self._keyring_wait_s = path, keyring_wait_s
        self._mutex = threading.RLock()
        self._closed = False
        self._damaged = (
            f"The vault {path} is damaged, or has been altered outside Sayso, or its key is the wrong one. "
            "It was left as it is; restore it from a backup."
        )
        with self._explained(), ExitStack() as on_failure:
            if path is not None:
                self._claim(path)
            self._file_locks = sharing.FileLocks(path)
            self._sql = sqlite3.connect(
                ":memory:" if path is None else path.absolute(),
                timeout=sharing.PATIENCE_S,
                isolation_level=None,
                check_same_thread=False,
            )
            on_failure.callback(self.close)
            self._log = Path(f"{path.resolve()}-wal") if path and sharing.journal_mode() == "WAL" else None
            with self._file_locks.writing():
                self._prepare()
            if not sealed:
                self.unseal()
            on_failure.pop_all()

    def close(self) -> None:
        with self._mutex:
            self._file_locks.close()  # first, or SQLite would never find itself the log's last user
            self._sql.close()
            self._closed = True

    def unseal(self) -> None:
        if not hasattr(self, "seal"):
            self.seal = Seal(keys.fetch(self._id, self._in_keyring, self._keyring_wait_s), self._damaged)
        self.state(schema.POLICY)  # proves the key

    @property
    def key_place(self) -> str:
        return "memory" if self.path is None else keys.place(self._id, self._in_keyring)

    def save_key(self) -> Path:
        if self.path is None:
            raise InputError("A throwaway vault has no key to save.")
        return keys.save(self._id, keys.fetch(self._id, self._in_keyring, self._keyring_wait_s))

    @property
    def format(self) -> int:
        with self.reading():
            return self._pragma("user_version")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One steady view of the vault. May nest in itself and in `writing`."""
        with self._mutex, self._explained():
            if self._within_transaction():
                yield self._sql
                return
            with self._file_locks.reading(), self._sql:
                self._sql.execute("BEGIN")
                yield self._sql

    @contextmanager
    def writing(self, reach: Reach = "file") -> Iterator[sqlite3.Connection]:
        """All or nothing. May nest in itself, where the outermost `reach` counts."""
        with self._mutex, self._explained():
            if self._within_transaction():
                yield self._sql
                return
            with self._file_locks.writing():
                unsynced = self._log and reach != "synced"  # a checkpoint syncs for itself
                self._sql.execute(f"PRAGMA synchronous = {'NORMAL' if unsynced else 'EXTRA'}")
                with self._sql:  # commits, or rolls back
                    self._sql.execute("BEGIN IMMEDIATE")
                    yield self._sql
                if self._log and reach == "file":
                    self._checkpoint()
                elif self._log and self._log.stat().st_size > _LONGEST_LOG_BYTES:
                    with suppress(SystemFault):  # the log is whole, and the next change tries again
                        self._checkpoint()

    def state(self, name: str) -> Any:
        with self.reading() as sql:
            row = sql.execute("SELECT sealed FROM state WHERE name = ?", (name,)).fetchone()
        return self.seal.open_json(row and row[0], f"state/{name}")

    def set_state(self, name: str, value: object) -> None:
        with self.writing() as sql:
            sealed = self.seal.close_json(value, f"state/{name}")
            sql.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (name, sealed))

    def _claim(self, path: Path) -> None:
        """See that an owner-only file is there."""
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
        size = path.stat().st_size
        if not path.is_file() or 0 < size < _SMALLEST_DATABASE_BYTES:
            raise self._no_vault()
        if size == 0:
            path.chmod(0o600)

    def _prepare(self) -> None:
        for setting in _SETTINGS:
            self._sql.execute(f"PRAGMA {setting}")
        if self._pragma("page_count") == 0:
            with self._sql:
                self._sql.execute("BEGIN IMMEDIATE")
                if self._pragma("application_id") == 0:  # unless another program was quicker
                    self._create()
        if self._pragma("application_id") != schema.APPLICATION_ID:
            raise self._no_vault()
        if self._pragma("user_version") > schema.FORMAT:
            raise InputError(f"The vault {self.path} is from a newer release of Sayso. Upgrade to open it.")
        self._sql.execute(f"PRAGMA journal_mode = {sharing.journal_mode()}")
        vault_id, in_keyring = self._sql.execute("SELECT id, in_keyring FROM vault").fetchone() or ("", 0)
        self._id, self._in_keyring = str(vault_id), bool(in_keyring)
        if not re.fullmatch("[0-9a-f]{32}", self._id):  # it becomes part of a path
            raise SystemFault(self._damaged)
        self._file_locks.keep_log()

    def _create(self) -> None:
        vault_id, key = secrets.token_hex(16), secrets.token_bytes(KEY_BYTES)
        in_keyring = self.path is not None and keys.keep(vault_id, key, self._keyring_wait_s)
        self.seal = Seal(key, self._damaged)
        self._sql.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        self._sql.execute(f"PRAGMA user_version = {schema.FORMAT}")
        for statement in schema.TABLES:
            self._sql.execute(statement)
        self._sql.execute("INSERT INTO vault VALUES (?, ?, 0, 0)", (vault_id, in_keyring))
        for name in (schema.POLICY, schema.OPERATOR, schema.ANYONE):
            self.set_state(name, {})
        for name in (schema.ANYONE, schema.UNKNOWN):
            self.set_state(schema.SHOWN + name, "")

    def _within_transaction(self) -> bool:
        if self._closed:
            raise InputError("The vault has been closed.")
        return self._sql.in_transaction

    def _checkpoint(self) -> None:
        try:
            with self._explained(), self._file_locks.checkpointing():
                if self._pragma("wal_checkpoint(TRUNCATE)"):
                    raise TimeoutError
        except SystemFault as fault:
            raise SystemFault(f"{fault} The change was made, but so far only in {self._log}.") from fault

    def _pragma(self, name: str) -> int:
        return int(self._sql.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except TimeoutError as error:
            raise self._busy() from error
        except OSError as error:
            raise SystemFault(f"Cannot open the vault {self.path}: {error.strerror}.") from error
        except UnicodeDecodeError as error:  # SQLite's complaint about a damaged schema quotes its bytes
            raise SystemFault(self._damaged) from error

    def _explain(self, error: sqlite3.Error) -> SaysoError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # the low byte drops the extended code's detail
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
        return SystemFault(
            f"Another program has kept the vault {self.path} busy for {sharing.PATIENCE_S:.0f} s."
        )
