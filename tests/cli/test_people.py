import pytest

from sayso import Recognizer
from sayso.cli import access
from sayso.system import settings
from tests.cli.running import CORI, claim, names_enrolled, sayso
from tests.support.vaults import run_sql

pytestmark = pytest.mark.usefixtures("enrolled")


def test_the_list_is_a_table():
    assert [(row["name"], row["takes"]) for row in sayso("people").rows] == [("Cori", "6"), ("John", "6")]


def test_show_gives_each_take_with_its_words():
    shown = sayso("people", "show", "cori").out
    assert all(text in shown for _, text in CORI.enrolment)


def test_a_renamed_person_keeps_their_voice_and_cannot_take_anothers_name():
    assert sayso("people", "rename", "Cori", "john").status == 2
    assert sayso("people", "rename", "Cori", "Zoë").status == 0
    assert names_enrolled() == ["John", "Zoë"]
    assert claim("ZOE\u0308", CORI.tests[0]).status == 0


def test_deleting_needs_a_yes():
    refused = sayso("people", "delete", "Cori", stdin="y\n")
    assert refused.status == 2
    assert "--yes" in refused.err
    assert names_enrolled() == ["Cori", "John"]
    assert sayso("people", "delete", "Cori", "--yes", "--json").json == {"deleted": "Cori"}
    assert names_enrolled() == ["John"]


@pytest.mark.parametrize(
    ("typed", "left"), [("\n", ["Cori", "John"]), ("", ["Cori", "John"]), ("Y\n", ["John"])]
)
def test_at_a_terminal_deleting_asks_and_the_default_is_no(typed, left):
    sayso("people", "delete", "Cori", stdin=typed, at_terminal=True)
    assert names_enrolled() == left


def test_outdated_voiceprints_are_left_to_one_process_of_their_own(enrolled, monkeypatch, capsys):
    started = []
    monkeypatch.setattr(access, "_FEW_VOICEPRINTS", 1)
    monkeypatch.setattr("os.nice", lambda _: None, raising=False)
    run_sql(settings.vault_path(), "DELETE FROM voiceprints")
    with Recognizer() as recognizer:
        with monkeypatch.context() as patch:
            patch.setattr(access.subprocess, "Popen", lambda command, **_: started.append(command))
            for _ in range(2):
                access.rebuild_behind(recognizer)
        assert "2 voiceprints are being rebuilt" in capsys.readouterr().err
        (command,) = started
        assert sayso(*command[command.index("people") :]).out == "Rebuilt 2 voiceprints.\n"
        assert recognizer.outdated() == 0
