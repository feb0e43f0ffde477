from pathlib import Path

import pytest

from sayso.errors import InputError
from sayso.system import settings
from sayso.system.own_files import require_not_own, saved_file
from sayso.vault.database import Database
from sayso_resources import FOLDER


@pytest.fixture
def own(tmp_path, monkeypatch):
    other, named = tmp_path / "other.db", tmp_path / "named.onnx"
    monkeypatch.setenv("SAYSO_VOICE_MODEL", str(named))
    Database(settings.vault_path()).close()
    Database(other).close()
    plain = [settings.settings_path(), settings.calibration_path(), settings.voice_model_path(), named]
    for path in plain:
        path.write_text("{}")
    return [settings.vault_path(), other, *settings.keys_folder().iterdir(), *plain]


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
def test_no_file_of_saysos_own_is_saved_over(own, tmp_path, link):
    for number, path in enumerate(own):
        before, chosen = path.read_bytes(), tmp_path / f"{number}.csv" if link else path
        if link:
            link(chosen, path)
        with pytest.raises(InputError, match="never saves over"), saved_file(chosen) as file:
            file.write(b"lost")
        assert path.read_bytes() == chosen.read_bytes() == before


def test_nor_is_one_made_that_sayso_would_take_for_its_own(tmp_path):
    Database(tmp_path / "other").close()
    (tmp_path / "home").symlink_to(settings.data_folder())
    journals = [tmp_path / "other-journal", Path(f"{settings.vault_path()}-wal")]
    linked = [tmp_path / "home" / name for name in ("vault.sayso", "campplus.onnx", f"keys/{'a' * 32}.key")]
    for path in [*journals, *linked, FOLDER / "models" / "calibration.json"]:
        with pytest.raises(InputError, match="never saves over"):
            require_not_own(path)


@pytest.mark.parametrize("name", ["history.csv", "my-journal", "house.key", "backup.sayso-people"])
def test_other_files_may_be_saved_beside_them(own, name):
    path = settings.data_folder() / name
    for content in (b"first", b"second"):
        with saved_file(path) as file:
            file.write(content)
    assert path.read_bytes() == b"second"
