from contextlib import closing

import pytest

from sayso.vault.database import Database
from sayso.vault.people import People
from tests.support.passphrases import stretch_once  # noqa: F401 - a fixture


@pytest.fixture
def path(tmp_path):
    return tmp_path / "vault.sayso"


@pytest.fixture
def database(path):
    with closing(Database(path)) as database:
        yield database


@pytest.fixture
def people(database):
    return People(database)
