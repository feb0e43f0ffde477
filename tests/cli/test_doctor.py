import sys

import pytest

from sayso.system import screen, settings
from tests.cli.running import sayso


def findings(result):
    return {finding["topic"]: finding for finding in result.json}


def test_a_sound_set_up_passes(enrolled, virtual_mic):
    result = sayso("doctor", "--json")
    found = findings(result)
    assert result.status == 0
    assert found["recognition"]["state"] == "ok"
    assert "2 enrolled" in found["vault"]["message"]
    assert "only silence" in found["microphone"]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
def test_each_fault_is_named_and_hides_no_other(monkeypatch, tmp_path):
    settings.vault_path().write_text("shopping list")
    settings.calibration_path().write_text("not numbers")
    settings.save(settings.Settings(microphone="Headset"))
    monkeypatch.setenv("SAYSO_VOICE_MODEL", str(tmp_path / "gone.onnx"))
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(screen, "_X11_LIBRARIES", {"libabsent.so.0": "libabsent0"})
    result = sayso("doctor", "--json")
    faults = {topic: f["message"] for topic, f in findings(result).items() if f["state"] == "fault"}
    assert result.status == 5
    assert list(faults) == ["neural model", "calibration", "vault", "microphone", "window"]
    assert "gone.onnx" in faults["neural model"]
    assert "calibrate --remove" in faults["calibration"]
    assert "not a Sayso vault" in faults["vault"]
    assert "apt install libabsent0" in faults["window"]
    assert "apt install libabsent0" in sayso().err  # rather than Qt's abort
    assert settings.vault_path().read_text() == "shopping list"
