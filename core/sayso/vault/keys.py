"""Keep a vault's key in the system keyring, or in an owner-only file where there is none.

A key is filed under the random id inside its vault, not under a path, so a vault that is moved, renamed or
copied still finds it.
"""

from pathlib import Path

from sayso.errors import SystemFault
from sayso.system import settings
from sayso.vault.seal import KEY_BYTES

SERVICE = "sayso"
_LOCKED = "The system keyring is locked or refused access. Unlock it and try again."


def key_file(vault_id: str) -> Path:
    return settings.keys_folder() / f"{vault_id}.key"


def keep(vault_id: str, key: bytes) -> bool:
    """Store a new vault's key, and say whether it went into the keyring."""
    import keyring
    from keyring import errors

    try:
        keyring.set_password(SERVICE, vault_id, key.hex())
        if keyring.get_password(SERVICE, vault_id) == key.hex():  # a disabled keyring discards it in silence
            return True
    except (errors.NoKeyringError, errors.InitError):
        pass
    except errors.KeyringError as error:
        raise SystemFault(f"{_LOCKED} No vault was made.") from error
    with settings.private_file(key_file(vault_id)) as file:
        file.write(f"{key.hex()}\n".encode())
    return False


def fetch(vault_id: str, in_keyring: bool) -> bytes:
    """A key file is tried first, so one can stand in for a keyring that is out of reach, as over SSH."""
    path = key_file(vault_id)
    try:
        text: str | None = path.read_text(encoding="ascii", errors="replace")
    except FileNotFoundError:
        text = _from_keyring(vault_id) if in_keyring else None
    except OSError as error:
        raise SystemFault(f"Cannot read the vault's key, {path}: {error.strerror}.") from error
    if text is None:
        raise SystemFault(
            f"The vault's key is missing: it should be in {place(vault_id, in_keyring)}. The vault is "
            "untouched. Restore the key, or export the people where the vault was made and import them."
        )
    try:
        key = bytes.fromhex(text)
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise SystemFault(f"The vault's key in {place(vault_id, in_keyring)} is damaged. Restore it.")
    return key


def place(vault_id: str, in_keyring: bool) -> str:
    if in_keyring:
        return f"the system keyring (service {SERVICE}, account {vault_id})"
    return f"the file {key_file(vault_id)}"


def _from_keyring(vault_id: str) -> str | None:
    import keyring
    from keyring import errors

    try:
        return keyring.get_password(SERVICE, vault_id)
    except errors.NoKeyringError as error:
        raise SystemFault(
            "The vault's key is in the system keyring, which cannot be reached from this session. Use the "
            f"desktop session, or save the key in {key_file(vault_id)}. The vault is untouched."
        ) from error
    except errors.KeyringError as error:
        raise SystemFault(f"{_LOCKED} The vault is untouched.") from error
