"""A vault of demo voices, enrolled once through the command line and copied for each test."""

import os
import shutil

import pytest

from tests.cli.running import CORI, JOHN, move_home, recordings_of, sayso
from tests.support.passphrases import stretch_once  # noqa: F401 - a fixture

PASSPHRASE_LINE = "correct horse battery\n"


@pytest.fixture(autouse=True)
def _plain_terminal(monkeypatch):
    """No screen, and output that is buffered unless it is flushed."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "for Windows and macOS")


@pytest.fixture(scope="session")
def _enrolled_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("enrolled")
    with pytest.MonkeyPatch.context() as patch:
        move_home(patch, home)
        for voice in (CORI, JOHN):
            files = recordings_of(voice, tmp_path_factory.mktemp(voice.name))
            result = sayso("enroll", voice.name, *files, "--consent")
            assert result.status == 0, result.err
    return home


@pytest.fixture
def enrolled(_enrolled_home):
    """Cori and John are enrolled; LJ is a stranger."""
    shutil.copytree(_enrolled_home, os.environ["SAYSO_HOME"], dirs_exist_ok=True)


@pytest.fixture(scope="session")
def _guarded_home(_enrolled_home, tmp_path_factory):
    home = shutil.copytree(_enrolled_home, tmp_path_factory.mktemp("guarded"), dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        move_home(patch, home)
        assert sayso("settings", "--passphrase", "set", stdin=PASSPHRASE_LINE).status == 0
    return home


@pytest.fixture
def guarded(enrolled, _guarded_home):
    """As `enrolled`, under an operator passphrase. Returns that as a line to type."""
    shutil.copytree(_guarded_home, os.environ["SAYSO_HOME"], dirs_exist_ok=True)
    return PASSPHRASE_LINE
