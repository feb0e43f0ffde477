"""`sayso calibrate` and `sayso train`. What they fit is tested in tests/training."""

from sayso import Recognizer
from sayso.decision.site import SiteCalibration
from sayso.system import settings
from tests.cli.running import CORI, claim, sayso

DEMO = CORI.tests[0][0].parent


def test_too_few_speakers_leave_the_thresholds_alone():
    result = sayso("calibrate", DEMO)
    assert result.status == 2
    assert "corpus has 3" in result.err
    assert not settings.vault_path().exists()


def test_a_refit_is_sealed_in_the_vault_and_ends_the_notice(enrolled, engine, monkeypatch):
    refitted = SiteCalibration({"wide": engine.calibration.voice["wide"].scale}, engine.calibration.models)
    monkeypatch.setattr("sayso.cli.calibrate.calibrate", lambda *_: (refitted, "It stays."))
    with Recognizer() as recognizer:
        recognizer.set_calibration(SiteCalibration({}, "other models"))
        assert sayso("calibrate", DEMO).out == "It stays.\n"
        assert (recognizer.calibration, recognizer.calibration_notice) == (refitted, "")
    assert not settings.calibration_path().exists()


def test_a_damaged_calibration_stops_verdicts_until_it_is_removed(enrolled):
    settings.calibration_path().write_text("not numbers")
    assert claim("Cori", CORI.tests[0]).status == 5
    removal = sayso("calibrate", "--remove", "--json")
    assert (removal.json["calibration"], removal.err) == (None, "")
    assert claim("Cori", CORI.tests[0]).status == 0


def test_training_on_too_little_speech_writes_no_model(tmp_path):
    manifest = tmp_path / "one.tsv"
    manifest.write_text("speaker\taudio\ttext\nCori\t{}\t{}\n".format(*CORI.tests[0]), encoding="utf-8")
    result = sayso("train", manifest, "--out", tmp_path / "models")
    assert result.status == 2
    assert "s of speech" in result.err
    assert not (tmp_path / "models").exists()
