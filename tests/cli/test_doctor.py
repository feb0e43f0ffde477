import shutil
import sys

import pytest

from sayso.system import screen, settings
from tests.cli.running import sayso
from tests.support import ROOT


def findings(result):
    return {finding["topic"]: finding for finding in result.json}


def test_a_sound_set_up_passes(enrolled, virtual_mic):
    result = sayso("doctor", "--json")
    found = findings(result)
    assert result.status == 0
    assert found["recognition"]["state"] == "ok"
    assert "2 enrolled" in found["vault"]["message"]
    assert "only silence" in found["microphone"]["message"]


@pytest.fixture
def vault_findings(monkeypatch):
    monkeypatch.setattr("sayso.diagnostics.doctor._recognition", lambda: ("ok", "Not tried here."))
    monkeypatch.setattr("sayso.diagnostics.doctor._microphone", lambda _: ("ok", "Not tried here."))
    return lambda: findings(sayso("doctor", "--json"))


def test_the_passphrase_and_the_last_backup_are_told(guarded, vault_findings, tmp_path):
    found = vault_findings()
    assert (found["passphrase"]["state"], found["backup"]["state"]) == ("ok", "note")
    assert "with a recovery code" in found["passphrase"]["message"]
    assert sayso("export", tmp_path / "all", stdin=2 * guarded).status == 0
    assert "last exported on" in vault_findings()["backup"]["message"]


@pytest.mark.parametrize(("is_damaged", "state"), [(False, "note"), (True, "fault")])
def test_a_calibration_from_the_last_release_is_followed_up(vault_findings, is_damaged, state):
    shutil.copytree(ROOT / "tests" / "vault" / "format-1", settings.data_folder(), dirs_exist_ok=True)
    calibration = (settings.data_folder() / "site-calibration.json").rename(settings.calibration_path())
    if is_damaged:
        calibration.write_text("not numbers")
    found = vault_findings()
    assert (found["vault"]["state"], found["calibration"]["state"]) == ("ok", state)
    assert "sayso calibrate" in found["calibration"]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
def test_each_fault_is_named_and_hides_no_other(monkeypatch, tmp_path):
    settings.vault_path().write_text("shopping list")
    settings.save(settings.Settings(microphone="Headset"))
    monkeypatch.setenv("SAYSO_VOICE_MODEL", str(tmp_path / "gone.onnx"))
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(screen, "_X11_LIBRARIES", {"libabsent.so.0": "libabsent0"})
    result = sayso("doctor", "--json")
    faults = {topic: f["message"] for topic, f in findings(result).items() if f["state"] == "fault"}
    assert result.status == 5
    assert list(faults) == ["neural model", "vault", "microphone", "window"]
    assert "gone.onnx" in faults["neural model"]
    assert "not a Sayso vault" in faults["vault"]
    assert "apt install libabsent0" in faults["window"]
    assert "apt install libabsent0" in sayso().err  # rather than Qt's abort
    assert settings.vault_path().read_text() == "shopping list"
