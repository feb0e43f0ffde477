"""The optional passphrase that keeps strangers at a kiosk from managing the vault."""

import base64
import hashlib
import hmac
import re
import secrets

from sayso.errors import InputError
from sayso.vault import seal
from sayso.vault.database import Database
from sayso.vault.locks import Locks
from sayso.vault.policy import change_policy, read_policy
from sayso.vault.refusals import PassphraseNeeded, WrongPassphrase
from sayso.vault.schema import OPERATOR

_CODE_BYTES = 15  # too many to guess, so the digest needs no stretching
_LOOK_ALIKES = str.maketrans("018", "OIB")  # digits that base 32 lacks


class Operator:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = Locks(database)
        self._proof: str | None = None  # the digest signed in with, so a changed passphrase signs others out
        self.faces_visitors = False  # set by a front end that strangers use: see `require_in_public`

    @property
    def has_passphrase(self) -> bool:
        return read_policy(self._database).digest is not None

    @property
    def allowed(self) -> bool:
        """Whether guarded actions may go ahead: there is no passphrase, or it has been given."""
        return read_policy(self._database).digest in (None, self._proof)

    def sign_in(self, passphrase: str) -> None:
        """Allow guarded actions until `sign_out`. Raises WrongPassphrase, and LockedOut after five."""
        policy = read_policy(self._database)
        if policy.digest is None:
            raise InputError("This vault has no operator passphrase.")
        self._locks.charge(OPERATOR)
        if not hmac.compare_digest(_digest(passphrase, policy.salt), policy.digest):
            raise WrongPassphrase("That is not the operator passphrase.")
        self._locks.clear(OPERATOR)
        self._proof = policy.digest

    def sign_out(self) -> None:
        self._proof = None

    def set_passphrase(self, passphrase: str | None) -> str | None:
        """Set, change or (with None) remove the passphrase. Guarded. The caller is left signed in.

        Returns the recovery code, which replaces any earlier one and cannot be shown again.
        """
        self.require("Changing the operator passphrase")
        if passphrase is not None:
            return self._set(passphrase)
        change_policy(self._database, salt="", digest=None, recovery=None)
        return None

    @property
    def has_recovery_code(self) -> bool:
        return read_policy(self._database).recovery is not None

    def new_recovery_code(self) -> str:
        """Guarded. The earlier code stops working."""
        self.require("Making a recovery code")
        if not self.has_passphrase:
            raise InputError("This vault has no operator passphrase.")
        code = _new_code()
        change_policy(self._database, recovery=_code_digest(code))
        return code

    def recover(self, code: str, new_passphrase: str) -> str:
        """Replace a forgotten passphrase, even during its lockout, and sign in. Returns the next code."""
        recovery = read_policy(self._database).recovery
        if recovery is None:
            raise InputError("This vault has no recovery code. One is given whenever the passphrase is set.")
        if not hmac.compare_digest(_code_digest(code), recovery):
            raise WrongPassphrase("That is not the recovery code.")
        return self._set(new_passphrase)

    def require(self, action: str) -> None:
        if not self.allowed:
            raise PassphraseNeeded(f"{action} needs the operator passphrase.")

    def require_in_public(self, action: str) -> None:
        """For what a script may do freely but a visitor may not: see the history, or practise on scores."""
        if self.faces_visitors:
            self.require(action)

    def _set(self, passphrase: str) -> str:
        salt, code = secrets.token_hex(seal.SALT_BYTES), _new_code()
        digest = _digest(seal.long_enough(passphrase), salt)
        with self._database.writing():
            change_policy(self._database, salt=salt, digest=digest, recovery=_code_digest(code))
            self._locks.clear(OPERATOR)
        self._proof = digest
        return code


def _digest(passphrase: str, salt: str) -> str:
    return seal.stretch(passphrase, bytes.fromhex(salt)).hex()


def _new_code() -> str:
    return "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(_CODE_BYTES)).decode()))


def _code_digest(code: str) -> str:
    """The same whatever the case, spacing and dashes that it is typed with."""
    return hashlib.sha256(re.sub("[^A-Z2-7]", "", code.upper().translate(_LOOK_ALIKES)).encode()).hexdigest()
