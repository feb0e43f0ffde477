from contextlib import closing

import pytest

from sayso.errors import InputError, LockedOut, SystemFault
from sayso.vault.database import Database
from sayso.vault.locks import PROMPT_WINDOW_S, PROMPTS_ALLOWED, Locks
from sayso.vault.schema import ANYONE, OPERATOR
from tests.support.vaults import run_sql, skip_ahead


@pytest.fixture
def locks(database, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1e9)
    return Locks(database)


def fail(locks, times):
    for _ in range(times):
        locks.charge(ANYONE)


def test_five_failures_lock_for_thirty_seconds_and_each_further_one_doubles_it(locks, monkeypatch):
    fail(locks, 4)
    assert locks.read(ANYONE).wait_s == 0
    for wait_s in (30, 60, 120, 240):
        fail(locks, 1)
        skip_ahead(monkeypatch, wait_s - 1)
        for refused in (locks.charge, locks.count_prompt):
            with pytest.raises(LockedOut, match="Try again in 1 s") as caught:
                refused(ANYONE)
            assert caught.value.wait_s == 1
        skip_ahead(monkeypatch, 1)


def test_the_count_survives_a_restart(path, locks):
    fail(locks, 4)
    with closing(Database(path)) as again:
        fail(Locks(again), 1)
    assert locks.read(ANYONE).wait_s == 30


def test_a_refund_undoes_one_charge_only(locks):
    fail(locks, 5)
    locks.refund(ANYONE)
    assert (locks.read(ANYONE).failures, locks.read(ANYONE).wait_s) == (4, 0)


def test_fishing_for_prompts_is_limited(locks, monkeypatch):
    for _ in range(PROMPTS_ALLOWED):
        locks.count_prompt(ANYONE)
        skip_ahead(monkeypatch, 1)
    with pytest.raises(LockedOut, match="new sentences"):
        locks.count_prompt(ANYONE)
    skip_ahead(monkeypatch, PROMPT_WINDOW_S - PROMPTS_ALLOWED)
    locks.count_prompt(ANYONE)
    with pytest.raises(LockedOut):
        locks.count_prompt(ANYONE)


def test_patient_fishing_is_limited_too(locks, monkeypatch):
    for _ in range(100):
        locks.count_prompt(ANYONE)
        skip_ahead(monkeypatch, 60)
    assert locks.read(ANYONE).wait_s == 86_400 - 100 * 60
    skip_ahead(monkeypatch, 86_400 - 100 * 60)
    locks.count_prompt(ANYONE)


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM state WHERE name = ?",
        "UPDATE state SET sealed = (SELECT sealed FROM state WHERE name = 'anyone') WHERE name = ?",
    ],
)
def test_a_lock_cannot_be_edited_away(path, people, locks, edit):
    ada = people.add("Ada", [])
    run_sql(path, edit, ada.id)
    with pytest.raises(SystemFault, match="altered"):
        locks.count_prompt(ada.id)


def test_a_deleted_person_has_no_lock(people, locks):
    ada = people.add("Ada", [])
    people.delete("Ada")
    with pytest.raises(InputError, match="no longer enrolled"):
        locks.clear(ada.id)


@pytest.mark.parametrize("subject", [ANYONE, OPERATOR])
def test_a_lock_under_a_wrong_clock_lasts_no_longer_than_any_other(locks, monkeypatch, subject):
    for _ in range(5):
        locks.charge(subject)
    skip_ahead(monkeypatch, -365 * 86_400)
    with pytest.raises(LockedOut, match="Try again in 30 s"):
        locks.charge(subject)
    skip_ahead(monkeypatch, 30)
    locks.charge(subject)
    assert locks.read(subject).wait_s == 60


def test_nor_does_the_limit_on_prompts(locks, monkeypatch):
    for _ in range(PROMPTS_ALLOWED):
        locks.count_prompt(ANYONE)
    skip_ahead(monkeypatch, -365 * 86_400)
    assert locks.read(ANYONE).wait_s == PROMPT_WINDOW_S
    skip_ahead(monkeypatch, PROMPT_WINDOW_S)
    locks.count_prompt(ANYONE)


def test_typed_names_cannot_fill_the_vault(path, locks, monkeypatch):
    monkeypatch.setattr("sayso.vault.locks.UNKNOWN_NAMES_KEPT", 3)
    before = len(run_sql(path, "SELECT * FROM state"))
    for name in "ABCDEe":
        locks.charge(locks.unknown(name))
    assert len(run_sql(path, "SELECT * FROM state")) == before + 3
    assert locks.standing(locks.unknown("E")).failures == 2
