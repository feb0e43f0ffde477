"""Files of format 1, which every later release must open. Never remake them: add files of the new format.

They hold one synthetic voice, the demo's first, as "Zoë". Their key and passphrase guard nothing else.
"""

import shutil
import zlib
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sayso import Recognizer
from sayso.models.demo_voices import demo_voices
from tests.support.vaults import enrolment_of

PASSPHRASE = "first format"
HER = demo_voices()[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "home")
    monkeypatch.setenv("SAYSO_HOME", str(copy))
    return copy


def assert_holds_zoe(recognizer):
    (zoe,) = recognizer.people()
    assert (zoe.name, zoe.consented_at) == ("Zoë", datetime(2027, 1, 4, 11, 30, 53, 201938, UTC))
    texts, sounds = zip(*enrolment_of(recognizer, "Zoë"), strict=True)
    assert texts[:2] == (None, "The thirsty elephant enjoyed twenty golden bananas")
    assert list(map(zlib.crc32, sounds)) == [3033594996, 3402362572, 3593052299, 3057880775]
    assert recognizer.verify("Zoë", *HER.tests[0])


def test_the_vault_opens_with_all_that_it_held(folder, engine):
    with Recognizer(folder / "vault.sayso", engine=engine) as recognizer:
        attempts = [(each.outcome, each.live, round(each.voice.value, 2)) for each in recognizer.history()]
        assert attempts == [("reject", True, -8.46), ("accept", False, 8.12)]
        assert (recognizer.level, recognizer.person("Zoë").failures) == ("convenient", 1)
        recognizer.operator.sign_in(PASSPHRASE)
        assert_holds_zoe(recognizer)


def test_the_export_can_be_imported(folder, engine):
    with Recognizer.throwaway(engine=engine) as recognizer:
        recognizer.import_people(folder / "export.sayso-people", PASSPHRASE)
        assert_holds_zoe(recognizer)
