import hashlib

import pytest

from sayso.errors import InputError, LockedOut
from sayso.vault import seal
from sayso.vault.locks import Locks
from sayso.vault.operator import Operator
from sayso.vault.refusals import PassphraseNeeded, WrongPassphrase
from sayso.vault.schema import OPERATOR


def test_stretching_is_scrypt_whatever_the_unicode_form():
    expected = hashlib.scrypt("café".encode(), salt=b"salt", n=2**17, r=8, p=1, dklen=32, maxmem=2**28)
    assert seal.stretch("cafe\u0301", b"salt") == expected


def test_the_passphrase_guards_until_it_is_given(database):
    owner, visitor = Operator(database), Operator(database)
    assert visitor.allowed
    assert not visitor.has_passphrase
    owner.set_passphrase("open sesame")

    assert owner.allowed
    with pytest.raises(PassphraseNeeded):
        visitor.set_passphrase(None)
    with pytest.raises(WrongPassphrase):
        visitor.sign_in("Open Sesame")
    assert not visitor.allowed
    visitor.sign_in("open sesame")
    visitor.set_passphrase("another one")
    assert not owner.allowed
    visitor.sign_out()
    assert not visitor.allowed


def test_guessing_is_locked_out(database):
    operator = Operator(database)
    operator.set_passphrase("open sesame")
    for _ in range(4):
        Locks(database).charge(OPERATOR)
    with pytest.raises(WrongPassphrase):
        operator.sign_in("a fifth guess")
    with pytest.raises(LockedOut):
        operator.sign_in("open sesame")
    operator.set_passphrase(None)
    assert not operator.has_passphrase


def test_a_short_passphrase_is_refused(database):
    with pytest.raises(InputError, match="at least 8"):
        Operator(database).set_passphrase("")


def test_the_recovery_code_resets_a_forgotten_passphrase_once(database):
    code, owner = Operator(database).set_passphrase("open sesame"), Operator(database)
    for _ in range(5):
        Locks(database).charge(OPERATOR)
    for wrong in ("", code[:-1], "open sesame"):
        with pytest.raises(WrongPassphrase):
            owner.recover(wrong, "another one")
    with pytest.raises(PassphraseNeeded):
        owner.new_recovery_code()

    following = owner.recover(code.lower().replace("-", " ").replace("o", "0"), "another one")
    assert owner.allowed
    Operator(database).sign_in("another one")
    assert owner.new_recovery_code() != following
    for spent in (code, following):
        with pytest.raises(WrongPassphrase):
            owner.recover(spent, "a third one")
