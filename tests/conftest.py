"""Fixtures for the whole suite. No test sees the user's own vault, settings, keyring or neural model."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import ROOT

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")

# huggingface_hub reads these on import, and a machine may set them beyond what a socket can wait.
for name in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
    os.environ.pop(name, None)


def _isolate(patch, home):
    patch.setenv("SAYSO_HOME", str(home))
    patch.setenv("SAYSO_VAULT", str(home / "vault.sayso"))
    patch.setenv("SAYSO_VOICE_MODEL", "none")
    patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(tmp_path_factory):
    """Covers fixtures of wider scope, which are set up before a test's own home."""
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch, tmp_path_factory.mktemp("session-home"))
        yield


@pytest.fixture(autouse=True)
def _isolated_test(monkeypatch, tmp_path_factory):
    _isolate(monkeypatch, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def shared():
    """The folder of real recordings, which are not ours to redistribute."""
    folder = ROOT.parent / "shared" / "speech"
    if not folder.is_dir():
        pytest.skip("needs the real recordings in ../shared/speech")
    return folder


@pytest.fixture(scope="session")
def voice_model():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    path = Path(os.environ.get("SAYSO_TEST_VOICE_MODEL") or cache / "sayso-tests" / "campplus.onnx")
    if not path.is_file():
        pytest.skip("needs a CAM++ model file: name one in SAYSO_TEST_VOICE_MODEL")
    return path


@pytest.fixture(scope="session")
def engine():
    """The built-in methods alone."""
    from sayso.engine import Engine

    return Engine()


@pytest.fixture
def virtual_mic():
    if "VIRTUAL_MIC_PID" not in os.environ:
        pytest.skip("needs packaging/with-virtual-mic")
