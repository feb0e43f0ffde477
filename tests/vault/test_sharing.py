"""Other code in the process opens and closes the vault's files, as a file dialog does."""

import subprocess
import sys
from contextlib import closing

import pytest

from sayso.vault import sharing
from sayso.vault.database import Database
from sayso.vault.people import People

OTHER_PROGRAM = """
import sys
from pathlib import Path
from sayso.errors import SystemFault
from sayso.vault import sharing
from sayso.vault.database import Database

sharing.REINFORCED, sharing.PATIENCE_S = sys.argv[2] == "True", 0.2
try:
    database = Database(Path(sys.argv[1]))
    with database.writing():
        database.set_state("turns", [*database.state("turns"), "other"])
    database.close()
except SystemFault as fault:
    print(fault)
"""


def browse(path):
    for file in path.parent.iterdir():
        file.open("rb").close()


def other_program(path):
    command = [sys.executable, "-c", OTHER_PROGRAM, path, str(sharing.REINFORCED)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("reinforced", {False, sharing.REINFORCED})
def test_two_programs_see_each_others_changes_after_a_file_dialog(path, monkeypatch, reinforced):
    monkeypatch.setattr(sharing, "REINFORCED", reinforced)
    with closing(Database(path)) as database:
        database.set_state("turns", [])
        for _ in range(2):
            browse(path)
            assert other_program(path) == ""
            with database.writing("log"):
                database.set_state("turns", [*database.state("turns"), "window"])
    with closing(Database(path)) as database:
        assert database.state("turns") == ["other", "window"] * 2
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(not sharing.REINFORCED, reason="needs Linux's locks")
@pytest.mark.parametrize("transaction", ["writing", "reading"])
def test_a_file_dialog_in_mid_transaction_lets_nobody_change_what_it_sees(path, database, transaction):
    database.set_state("turns", [])
    with getattr(database, transaction)():
        assert People(database).all() == []
        browse(path)
        assert "busy" in other_program(path)
        assert database.state("turns") == []


def test_the_log_stays_short(path, database):
    for _ in range(12):
        with database.writing("log"):
            database.set_state("filler", "x" * 2**20)
    assert sum(file.stat().st_size for file in path.parent.iterdir()) < 9 * 2**20


def test_the_drives_own_cache_is_flushed_too(database):
    with database.reading() as sql:
        assert sql.execute("PRAGMA fullfsync").fetchone() == (1,)
