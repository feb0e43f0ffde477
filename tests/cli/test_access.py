"""The operator passphrase, across the commands that it guards."""

import pytest

from sayso import Recognizer
from sayso.decision.site import SiteCalibration
from tests.cli.running import CORI, LJ, claim, names_enrolled, sayso


def test_nothing_guarded_goes_ahead_without_it(guarded, tmp_path):
    for arguments in [
        ("enroll", "LJ", "--consent", *(audio for audio, _ in LJ.enrolment)),
        ("people", "delete", "Cori", "--yes"),
        ("people", "rename", "Cori", "Eve"),
        ("people", "unlock", "Cori"),
        ("export", tmp_path / "all.sayso-people"),
        ("import", __file__),
        ("settings", "--level", "convenient"),
        ("settings", "--history-days", "0"),
        ("settings", "--passphrase", "remove"),
        ("settings", "--save-key"),
        ("calibrate", "--remove"),
        ("verify", "Cori", CORI.tests[0][0], "--text", CORI.tests[0][1], "--level", "convenient"),
        ("ask", "Cori", "--level", "convenient"),
    ]:
        result = sayso(*arguments)
        assert (result.status, result.prompts) == (2, []), arguments
        assert "operator passphrase" in result.err, arguments
    assert names_enrolled() == ["Cori", "John"]


def test_judging_and_raising_the_level_need_none(guarded):
    assert claim("Cori", CORI.tests[0]).status == 0
    assert sayso("settings", "--level", "strict", "--json").json["level"] == "strict"


def test_only_the_right_one_is_taken_from_stdin(guarded):
    assert sayso("people", "delete", "Cori", "--yes", stdin="wrong horse battery\n").status == 2
    assert sayso("people", "delete", "Cori", "--yes", stdin=guarded.replace("\n", "\r\n")).status == 0
    assert names_enrolled() == ["John"]


@pytest.mark.parametrize(("again", "is_set"), [("open sesame now", True), ("open sesame nwo", False)])
def test_at_a_terminal_a_new_one_is_typed_twice(monkeypatch, again, is_set):
    typed = iter(["open sesame now", again])
    monkeypatch.setattr("getpass.getpass", lambda _: next(typed))
    sayso("settings", "--passphrase", "set", at_terminal=True)
    assert sayso("settings", "--json").json["operator_passphrase"] is is_set


def test_a_forgotten_one_is_reset_with_the_recovery_code():
    code = sayso("settings", "--passphrase", "set", "--json", stdin="forgotten by now\n").json[
        "recovery_code"
    ]
    assert "recovery code" not in sayso("settings").out
    assert sayso("settings", "--passphrase", "recover", stdin="a wild guess\nopen sesame\n").status == 2
    assert "recovery code" in sayso("settings", "--passphrase", "recover", stdin=f"{code}\nopen sesame\n").out
    assert sayso("settings", "--passphrase", "remove", stdin="open sesame\n").status == 0


def test_naming_another_vault_does_not_remove_this_ones_calibration(tmp_path):
    with Recognizer() as recognizer:
        recognizer.set_calibration(site := SiteCalibration({}, "other models"))
        assert sayso("calibrate", "--remove", "--vault", tmp_path / "other").status == 0
        assert recognizer.calibration == site
    assert "sayso calibrate" in sayso("people").err
