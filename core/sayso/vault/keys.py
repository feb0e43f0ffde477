"""Keep a vault's key in the system keyring, or in an owner-only file where there is none.

A key is filed under the random id inside its vault, not under a path, so a vault that is moved, renamed or
copied still finds it.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from sayso.errors import SystemFault
from sayso.system import settings
from sayso.vault.seal import KEY_BYTES

SERVICE = "sayso"
PATIENCE_S = 20.0  # long enough to type the password that unlocks a keyring


def key_file(vault_id: str) -> Path:
    return settings.keys_folder() / f"{vault_id}.key"


def keep(vault_id: str, key: bytes, wait_s: float) -> bool:
    """Store a new vault's key, and say whether it went into the keyring."""
    import keyring
    from keyring import errors

    def store() -> bool:
        try:
            keyring.set_password(SERVICE, vault_id, key.hex())
            return keyring.get_password(SERVICE, vault_id) == key.hex()  # a disabled keyring discards it
        except errors.NoKeyringError, errors.InitError:
            return False

    remedy = (
        "No vault was made. To keep its key in a file instead, set "
        "PYTHON_KEYRING_BACKEND=keyring.backends.null.Keyring."
    )
    if _ask_keyring(store, wait_s, remedy):
        return True
    save(vault_id, key)
    return False


def save(vault_id: str, key: bytes) -> Path:
    with settings.private_file(key_file(vault_id)) as file:
        file.write(f"{key.hex()}\n".encode())
    return key_file(vault_id)


def fetch(vault_id: str, in_keyring: bool, wait_s: float) -> bytes:
    """A key file is tried first, so one can stand in for a keyring that is out of reach, as over SSH."""
    path = key_file(vault_id)
    try:
        text: str | None = path.read_text(encoding="ascii", errors="replace")
    except FileNotFoundError:
        text = _from_keyring(vault_id, wait_s) if in_keyring else None
    except OSError as error:
        raise SystemFault(f"Cannot read the vault's key, {path}: {error.strerror}.") from error
    if text is None:
        raise SystemFault(
            f"The vault's key is missing: it should be in {place(vault_id, in_keyring)}. The vault is "
            "untouched. Restore the key, or export the people where the vault was made and import them."
        )
    try:
        key = bytes.fromhex(text)
    except TypeError, ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise SystemFault(f"The vault's key in {place(vault_id, in_keyring)} is damaged. Restore it.")
    return key


def place(vault_id: str, in_keyring: bool) -> str:
    ring, file = (
        f"the system keyring (service {SERVICE}, account {vault_id})",
        f"the file {key_file(vault_id)}",
    )
    if not in_keyring:
        return file
    return f"{file} and {ring}" if key_file(vault_id).exists() else ring


def _from_keyring(vault_id: str, wait_s: float) -> str | None:
    import keyring

    remedy = (
        "It holds the vault's key; the vault is untouched. To use the vault from SSH or cron, run "
        f"`sayso settings --save-key` once on the desktop, which saves the key in {key_file(vault_id)}."
    )
    return _ask_keyring(lambda: keyring.get_password(SERVICE, vault_id), wait_s, remedy)


def _ask_keyring[Answer](question: Callable[[], Answer], wait_s: float, remedy: str) -> Answer:
    """On a daemon thread, because a keyring may wait for ever on a dialog that nobody sees."""
    from keyring import errors

    answer: Future[Answer] = Future()

    def ask() -> None:
        try:
            answer.set_result(question())
        except Exception as error:  # noqa: BLE001 - backends let D-Bus and system errors through
            answer.set_exception(error)

    threading.Thread(target=ask, name="keyring", daemon=True).start()
    try:
        error = answer.exception(wait_s)
    except TimeoutError:
        raise SystemFault(f"The system keyring did not answer within {wait_s:.0f} s. {remedy}") from None
    if error is None:
        return answer.result()
    if isinstance(error, errors.NoKeyringError):
        trouble = "cannot be reached from this session"
    elif isinstance(error, errors.KeyringError):
        trouble = "is locked or refused access. Unlock it and try again"
    else:
        trouble = f"failed ({type(error).__name__}: {error})"
    raise SystemFault(f"The system keyring {trouble}. {remedy}") from error
