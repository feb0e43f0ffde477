import pytest

from sayso.errors import SystemFault
from sayso.system import settings
from sayso.system.settings import Settings


def test_preferences_are_remembered():
    assert settings.load() == Settings()
    settings.save(chosen := Settings(microphone="Mikrofon für „USB“", theme="dark", first_run_done=True))
    assert settings.load() == chosen


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\xfe\0", b"[]", b'{"theme": [], "microphone": 3}'])
def test_a_broken_file_gives_the_defaults(content):
    settings.settings_path().write_bytes(content)
    assert settings.load() == Settings()


def test_one_bad_value_costs_no_other():
    settings.settings_path().write_text('{"theme": "pink", "microphone": "USB", "later": 1}', "utf-8-sig")
    assert settings.load() == Settings(microphone="USB")


def test_the_environment_names_the_vault(monkeypatch, tmp_path):
    monkeypatch.setenv("SAYSO_VAULT", str(tmp_path / "mine"))
    assert settings.vault_path() == tmp_path / "mine"
    monkeypatch.setenv("SAYSO_VAULT", "")
    assert settings.vault_path() == settings.data_folder() / "vault.sayso"


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def write_until_the_disk_is_full():
        with settings.private_file(path) as file:
            file.write(b"new")
            raise OSError(28, "No space left on device")

    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(SystemFault, match="No space left"):
        write_until_the_disk_is_full()
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
