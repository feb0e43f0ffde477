"""AES-256-GCM records that open only where they were put, and keys made from passphrases."""

import hmac
import json
import secrets
import unicodedata
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from sayso.errors import InputError, SystemFault

KEY_BYTES = 32
SALT_BYTES = 16
MIN_PASSPHRASE = 8
_NONCE_BYTES = 12


class BrokenSeal(SystemFault):
    """A record was altered, moved, or sealed with another key."""


class Seal:
    """`place` names where a record belongs and to whom. It is authenticated, but not stored."""

    def __init__(self, key: bytes, complaint: str) -> None:
        self._cipher = AESGCM(hmac.digest(key, b"records", "sha256"))
        self._index_key = hmac.digest(key, b"index", "sha256")
        self._complaint = complaint

    def close(self, plain: bytes, place: str) -> bytes:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, place.encode())

    def open(self, sealed: bytes | None, place: str) -> bytes:
        """`sealed` is None for a record that should exist and does not."""
        if not isinstance(sealed, bytes) or len(sealed) < _NONCE_BYTES:
            raise BrokenSeal(self._complaint)
        try:
            return self._cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], place.encode())
        except InvalidTag as error:
            raise BrokenSeal(self._complaint) from error

    def close_json(self, value: object, place: str) -> bytes:
        return self.close(json.dumps(value, separators=(",", ":"), default=float).encode(), place)

    def open_json(self, sealed: bytes | None, place: str) -> Any:
        return json.loads(self.open(sealed, place).decode())

    def index(self, text: str) -> str:
        """A stand-in that lets `text` be looked up, and tells nothing without the key."""
        return hmac.digest(self._index_key, text.encode(), "sha256").hex()


def stretch(passphrase: str, salt: bytes) -> bytes:
    """A key that costs 128 MB and some tenths of a second a guess, however the keyboard composed accents."""
    typed = unicodedata.normalize("NFKC", _text(passphrase)).encode(errors="surrogatepass")
    return Scrypt(salt, KEY_BYTES, n=2**17, r=8, p=1).derive(typed)


def long_enough(passphrase: str) -> str:
    if len(_text(passphrase)) < MIN_PASSPHRASE:
        raise InputError(f"A passphrase needs at least {MIN_PASSPHRASE} characters.")
    return passphrase


def _text(passphrase: str) -> str:
    if not isinstance(passphrase, str):
        raise InputError(f"A passphrase must be text, not {type(passphrase).__name__}.")
    return passphrase
