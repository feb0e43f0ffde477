from sayso import Recognizer
from sayso.system import settings
from tests.cli.running import sayso


def test_changes_are_shared_with_the_library():
    assert sayso("settings", "--level", "strict", "--theme", "dark", "--history-days", 7).status == 0
    with Recognizer() as recognizer:
        assert (recognizer.level, recognizer.history_days, settings.load().theme) == ("strict", 7, "dark")
    assert "1 impostor in 10,000" in sayso("settings").out


def test_one_bad_value_changes_nothing():
    assert sayso("settings", "--level", "convenient", "--theme", "dark", "--history-days", -1).status == 2
    now = sayso("settings", "--json").json
    assert (now["level"], now["theme"], now["history_days"]) == ("standard", "system", 90)


def test_a_microphone_is_chosen_by_part_of_its_name(virtual_mic):
    (device,) = [device for device in sayso("devices", "--json").json if device["in_use"]]
    assert sayso("settings", "--microphone", device["name"][1:].upper()).status == 0
    assert settings.load().microphone == device["name"]
    assert sayso("settings", "--microphone", "no such headset").status == 2
    assert sayso("settings", "--microphone", "default", "--json").json["microphone"] is None
