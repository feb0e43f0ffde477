from pathlib import Path

import pytest

from sayso.system.paths import matching_paths, user_path


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("takes [old]").mkdir()
    for name in ("ada-2.wav", "ada-1.wav", "ada-1.txt", "ben-1.wav", "~take.opus", "takes [old]/ada-3.wav"):
        Path(name).touch()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ada-*.wav", ["ada-1.wav", "ada-2.wav"]),
        ("???-1.wav", ["ada-1.wav", "ben-1.wav"]),
        ("takes [old]/*.wav", ["takes [old]/ada-3.wav"]),
        ("~take.opus", ["~take.opus"]),
        ("~t*", ["~take.opus"]),
        ("cy-*.wav", ["cy-*.wav"]),
    ],
)
def test_patterns_stand_for_their_files(typed, meant, monkeypatch):
    monkeypatch.delenv("USERPROFILE", raising=False)
    assert matching_paths(typed) == list(map(Path, meant))


def test_a_tilde_is_still_home():
    assert user_path("~/take.opus") == Path.home() / "take.opus"
