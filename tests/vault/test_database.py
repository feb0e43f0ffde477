import os
import random
import shutil
import stat
from contextlib import closing

import pytest

from sayso.errors import InputError, SaysoError, SystemFault
from sayso.vault import schema, sharing
from sayso.vault.database import Database
from sayso.vault.people import People
from tests.support.vaults import noise_take, run_sql


def assert_refused_and_untouched(path, complaint):
    before = path.read_bytes()
    with pytest.raises(SaysoError, match=complaint):
        Database(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_the_vault_and_its_log_are_owner_only(path, people):
    people.add("Ada", [noise_take(0)])
    assert os.name == "nt" or {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_an_empty_file_becomes_an_owner_only_vault(path):
    path.touch(mode=0o644)
    Database(path).close()
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"\n", b"my notes", b"RIFF" + bytes(9000), bytes(4096)], ids=len)
def test_a_file_that_is_no_vault_is_left_alone(path, content):
    path.write_bytes(content)
    assert_refused_and_untouched(path, "not a Sayso vault")


def test_another_programs_database_is_left_alone(path):
    run_sql(path, "CREATE TABLE people (name)")
    assert_refused_and_untouched(path, "not a Sayso vault")


def test_a_folder_is_no_vault(tmp_path):
    with pytest.raises(InputError, match="not a Sayso vault"):
        Database(tmp_path)


def test_a_place_that_cannot_be_made_is_named(path):
    path.write_text("a file, not a folder")
    with pytest.raises(SystemFault, match="Cannot open the vault"):
        Database(path / "vault")


def test_a_newer_vault_is_left_alone(path):
    Database(path).close()
    run_sql(path, f"PRAGMA user_version = {schema.FORMAT + 1}")
    assert_refused_and_untouched(path, "newer release")


def test_a_vault_cut_short_is_left_alone(path):
    Database(path).close()
    path.write_bytes(path.read_bytes()[:10_000])
    assert_refused_and_untouched(path, "damaged")


@pytest.mark.parametrize(
    "edit", ["DELETE FROM state WHERE name = 'policy'", "UPDATE vault SET id = '../x'", "DROP TABLE vault"]
)
def test_a_vault_with_its_head_edited_is_left_alone(path, edit):
    Database(path).close()
    run_sql(path, edit)
    assert_refused_and_untouched(path, "damaged")


def test_a_copy_made_while_the_vault_is_open_holds_everyone(path, people):
    people.add("Ada", [noise_take(0)])
    with closing(Database(shutil.copy(path, path.with_name("copy")))) as copy:
        assert People(copy).all() == people.all()


def test_a_change_that_fails_half_way_leaves_nothing(people):
    def add_two():
        with people.changing():
            people.add("Ada", [noise_take(0)])
            people.add("ada", [noise_take(1)])

    with pytest.raises(InputError):
        add_two()
    assert people.all() == []


def test_a_vault_held_by_another_program_is_reported(path, database, monkeypatch):
    monkeypatch.setattr(sharing, "PATIENCE_S", 0.2)
    with closing(Database(path)) as second, database.writing(), pytest.raises(SystemFault, match="busy"):
        People(second).add("Ada", [])


def test_a_closed_vault_says_so(database, people):
    database.close()
    with pytest.raises(InputError, match="closed"):
        people.all()


def test_damage_anywhere_is_reported_or_harmless(path, people, tmp_path_factory):
    """A look-up may miss a person whose index entry was hit, but never yields wrong data or a traceback."""

    def contents(people):
        found = [person for name in ("Ada", "Bob") if (person := people.find(name))]
        return {
            (person, take, people.packed(person, take.id))
            for person in found
            for take in people.takes(person)
        } | set(people.all())

    people.add("Ada", [noise_take(0, 0.005)]), people.add("Bob", [noise_take(1, 0.005)])
    whole, stored = contents(people), path.read_bytes()
    used = [offset for offset, byte in enumerate(stored) if byte]
    rng, refused, copy = random.Random(0), 0, tmp_path_factory.mktemp("copy") / "vault"
    for offset in rng.sample(used, 300):
        copy.write_bytes(
            stored[:offset] + bytes([stored[offset] ^ 1 << rng.randrange(8)]) + stored[offset + 1 :]
        )
        try:
            with closing(Database(copy)) as database:
                assert contents(People(database)) <= whole
        except SaysoError:
            refused += 1
    assert refused > 100
