import os
import shutil
import stat
import threading
from contextlib import closing

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null
from keyring.errors import KeyringLocked

from sayso.errors import SystemFault
from sayso.system import settings
from sayso.vault import keys
from sayso.vault.database import Database
from sayso.vault.people import People


class Keyring(KeyringBackend):
    def __init__(self):
        self.secrets, self.locked = {}, False

    def get_password(self, service, username):
        if self.locked:
            raise KeyringLocked
        return self.secrets.get((service, username))

    def set_password(self, service, username, password):
        if self.locked:
            raise KeyringLocked
        self.secrets[service, username] = password


@pytest.fixture
def ring():
    keyring.set_keyring(ring := Keyring())
    yield ring
    keyring.set_keyring(fail.Keyring())


def make_vault(path):
    with closing(Database(path)) as database:
        People(database).add("Ada", [])
    return path.read_bytes()


def names_in(path):
    with closing(Database(path)) as database:
        return [person.name for person in People(database).all()]


def key_files():
    return list(settings.config_folder().glob("keys/*"))


def test_the_key_goes_into_the_keyring_and_nowhere_else(path, ring):
    stored = make_vault(path)

    (key,) = ring.secrets.values()
    assert key_files() == []
    assert bytes.fromhex(key) not in stored
    assert names_in(path) == ["Ada"]


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_without_a_working_keyring_the_key_is_in_an_owner_only_file(path, ring, backend):
    keyring.set_keyring(backend())
    make_vault(path)

    (file,) = key_files()
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(path.parent.iterdir()) == [path]
    assert names_in(path) == ["Ada"]


def test_a_moved_or_copied_vault_finds_its_key(path, tmp_path_factory):
    make_vault(path)
    copy = tmp_path_factory.mktemp("elsewhere") / "a copy?#%.db"
    shutil.copy(path, copy)

    assert names_in(copy) == names_in(path.rename(path.with_name("moved"))) == ["Ada"]


def test_a_locked_keyring_is_reported_until_it_is_unlocked(path, ring):
    stored = make_vault(path)
    ring.locked = True

    with pytest.raises(SystemFault, match="keyring is locked"):
        Database(path)
    assert path.read_bytes() == stored
    ring.locked = False
    assert names_in(path) == ["Ada"]


def test_a_locked_keyring_never_sends_a_new_key_to_a_file(path, ring):
    ring.locked = True
    with pytest.raises(SystemFault, match="keyring is locked"):
        Database(path)
    assert key_files() == []


def test_a_key_file_stands_in_for_a_keyring_out_of_reach(path, ring):
    make_vault(path)
    ((_, vault_id),) = ring.secrets
    keyring.set_keyring(fail.Keyring())

    with pytest.raises(SystemFault, match=f"cannot be reached.*{vault_id}.key"):
        Database(path)
    keyring.set_keyring(ring)
    with closing(Database(path)) as database:
        assert database.save_key() == keys.key_file(vault_id)
    keyring.set_keyring(fail.Keyring())
    assert names_in(path) == ["Ada"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(None, "key is missing"), (b"", "damaged"), (b"\xff", "damaged"), (b"00" * 32, "key is the wrong one")],
)
def test_a_lost_key_never_gives_a_fresh_vault(path, content, complaint):
    stored = make_vault(path)
    (file,) = key_files()
    file.unlink() if content is None else file.write_bytes(content)

    with pytest.raises(SystemFault, match=complaint):
        Database(path)
    assert path.read_bytes() == stored
    assert key_files() == ([] if content is None else [file])


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("complaint", ["failed .RuntimeError: no bus", "did not answer"])
def test_a_keyring_that_breaks_or_hangs_is_reported(path, ring, monkeypatch, exists, complaint):
    stored, released = make_vault(path) if exists else b"", threading.Event()

    def broken(*_):
        if "answer" in complaint:
            released.wait()
        raise RuntimeError("no bus")

    monkeypatch.setattr(ring, "get_password", broken)
    with pytest.raises(SystemFault, match=complaint):
        Database(path, keyring_wait_s=0.05 if "answer" in complaint else 60)
    released.set()
    assert (path.read_bytes(), key_files()) == (stored, [])
