"""Files of format 1, which every later release must open. Never remake them: add files of the new format.

They hold one synthetic voice, the demo's first, as "Zoë". Their key and passphrase guard nothing else. The
calibration holds her embedding, and voice thresholds 40 above those that were shipped.
"""

import json
import shutil
import zlib
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sayso import Recognizer
from sayso.errors import SystemFault
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import installed_engine
from sayso.system import settings
from sayso.text.lexicon import words
from sayso.text.word_lists import vocabulary
from sayso.vault import schema, shown
from tests.support.vaults import enrolment_of, remembering_engine, run_sql

PASSPHRASE = "first format"
HER = demo_voices()[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "home")
    monkeypatch.setenv("SAYSO_HOME", str(copy))
    monkeypatch.delenv("SAYSO_VAULT")
    return copy


@pytest.fixture
def engine():
    return remembering_engine()


@pytest.fixture
def calibration(folder):
    return json.loads((folder / "site-calibration.json").rename(settings.calibration_path()).read_text())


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
        assert [each.kind for each in recognizer.history()] == ["challenge", "file"]
        zoe = recognizer.person("Zoë")
        texts = [take.text or "" for take in zoe.takes] + [each.prompt for each in recognizer.history()]
        hers, anyones = (
            set(shown.read(recognizer._database, each)) for each in (zoe.person.id, schema.ANYONE)
        )
        assert (hers, anyones) == (set(words(" ".join(texts))), hers.intersection(vocabulary()))
        assert not recognizer.operator.has_recovery_code
        recognizer.operator.sign_in(PASSPHRASE)
        assert_holds_zoe(recognizer)


def test_the_export_can_be_imported(folder, engine):
    with Recognizer.throwaway(engine=engine) as recognizer:
        recognizer.import_people(folder / "export.sayso-people", PASSPHRASE)
        assert_holds_zoe(recognizer)


def test_a_migrated_vault_is_laid_out_as_a_new_one_and_keeps_its_attempts_ids(folder, engine):
    def layout(path):
        with Recognizer(path, engine=engine) as recognizer:
            ids = {each.attempt_id for each in recognizer.history()}
        parts = run_sql(
            path, "SELECT m.name, c.name, c.type FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
        )
        return set(parts), run_sql(path, "PRAGMA user_version"), ids

    *migrated, ids = layout(folder / "vault.sayso")
    assert layout(folder / "new") == (*migrated, set())
    assert (len(ids), layout(folder / "vault.sayso")[2]) == (2, ids)


def test_a_migration_that_fails_leaves_format_1(folder, engine, calibration, monkeypatch):
    def fail(*_, **__):
        raise SystemFault("The disk is full.")

    before = (folder / "vault.sayso").read_bytes()
    monkeypatch.setattr("sayso.vault.migration.change_policy", fail)
    with pytest.raises(SystemFault, match="full"):
        Recognizer(engine=engine)
    assert (folder / "vault.sayso").read_bytes() == before


def test_a_damaged_attempt_does_not_stop_the_migration(folder, engine):
    run_sql(folder / "vault.sayso", "UPDATE attempts SET at_us = at_us + 1 WHERE rowid = 1")
    with Recognizer(engine=engine) as recognizer:
        recognizer.challenge("Zoë")
        with pytest.raises(SystemFault, match="altered"):
            recognizer.history()


def test_every_vault_keeps_the_sites_thresholds_and_no_embedding_survives(folder, engine, calibration):
    asked_for = calibration["voice"]["wide"]["scale"]["standard"]
    second = shutil.copy(folder / "vault.sayso", folder / "second")

    def threshold(recognizer):
        return recognizer.verify("Zoë", *HER.tests[0]).voice.threshold

    for path in (None, second):
        with Recognizer(path, level="standard", engine=engine) as recognizer:
            assert threshold(recognizer) >= asked_for
            assert "sayso calibrate" in recognizer.calibration_notice
            with Recognizer.throwaway(engine=installed_engine()) as measuring:
                measuring.import_people(folder / "export.sayso-people", PASSPHRASE)
                assert (threshold(measuring) >= asked_for) == (path is None)
            recognizer.operator.sign_in(PASSPHRASE)
            recognizer.set_calibration(None)
        with Recognizer(path, engine=engine) as recognizer:
            assert (threshold(recognizer) < asked_for, recognizer.calibration_notice) == (True, "")
    assert json.loads(settings.calibration_path().read_text()) == calibration | {"cohort": {}}


def test_a_calibration_cut_short_loses_its_embeddings_and_stops_verdicts_until_restored(engine, calibration):
    whole = json.dumps(calibration)
    settings.calibration_path().write_text(whole[:-100])
    with Recognizer(engine=engine) as recognizer:
        for _ in range(6):
            with pytest.raises(SystemFault, match="calibrate --remove"):
                recognizer.challenge("Zoë")
        assert recognizer.standing("Zoë").failures == 1  # as before the migration
    assert settings.calibration_path().read_text() == whole[: whole.index('"cohort"')]
    settings.calibration_path().write_text(whole)
    with Recognizer(engine=engine) as recognizer:
        assert recognizer.calibration.outdated
