import os
import stat
from functools import cache

import pytest

from sayso import Recognizer
from sayso.decision.site import SiteCalibration
from sayso.errors import InputError
from sayso.text.lexicon import words
from sayso.vault import export_file, shown
from sayso.vault.records import Imported
from sayso.vault.refusals import NameTaken, WrongPassphrase
from tests.support.vaults import SENTENCE, enrolment_of, recognizer_with, remembering_engine, said, script_of

PASSPHRASE = "correct horse"
stretch_once = cache(export_file.stretch)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    with recognizer_with("Ada", "Bob", path=tmp_path_factory.mktemp("source") / "vault") as recognizer:
        yield recognizer


@pytest.fixture(scope="module")
def exported(source, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "everyone"
    assert source.export_people(path, PASSPHRASE) == ["Ada", "Bob"]
    return path


@pytest.fixture(autouse=True)
def _stretch_once(monkeypatch):
    monkeypatch.setattr(export_file, "stretch", stretch_once)


@pytest.fixture
def target():
    with Recognizer(engine=remembering_engine()) as recognizer:
        yield recognizer


def test_people_arrive_with_their_takes_and_consent_and_are_judged_alike(source, exported, target):
    steps = []
    imported = target.import_people(exported, PASSPHRASE, progress=lambda *step: steps.append(step))

    assert (imported.added, steps) == (("Ada", "Bob"), [(1, 2), (2, 2)])
    for name in imported.added:
        assert enrolment_of(target, name) == enrolment_of(source, name)
        assert target.find(name).consented_at == source.find(name).consented_at
    here, there = (each.score("Ada", said(SENTENCE, "Ada"), SENTENCE) for each in (source, target))
    assert (there.outcome, there.voice) == ("accept", here.voice)


def test_one_person_can_travel_alone(source, target, tmp_path):
    assert source.export_people(tmp_path / "one", PASSPHRASE, ["bob", "BOB"]) == ["Bob"]
    assert target.import_people(tmp_path / "one", PASSPHRASE).added == ("Bob",)


def test_the_file_is_private_and_unreadable(exported):
    assert os.name == "nt" or stat.S_IMODE(exported.stat().st_mode) == 0o600
    assert not any(secret in exported.read_bytes() for secret in (b'"Ada"', b"farmer", b"fLaC\0"))


def test_a_name_in_use_is_refused_unless_told_to_skip_or_replace(source, exported, target):
    target.enroll("BOB", script_of("Ada"), consent=True)
    namesake = enrolment_of(target, "Bob")

    with pytest.raises(NameTaken) as caught:
        target.import_people(exported, PASSPHRASE)
    assert (caught.value.names, len(target.people())) == (("BOB",), 1)
    assert target.import_people(exported, PASSPHRASE, existing="skip") == Imported(("Ada",), (), ("Bob",))
    assert enrolment_of(target, "Bob") == namesake
    assert target.import_people(exported, PASSPHRASE, existing="replace").replaced == ("Ada", "Bob")
    assert enrolment_of(target, "Bob") == enrolment_of(source, "Bob")
    with pytest.raises(InputError, match="Choose one of"):
        target.import_people(exported, PASSPHRASE, existing=True)


def test_a_wrong_passphrase_imports_nobody(exported, target):
    with pytest.raises(WrongPassphrase):
        target.import_people(exported, PASSPHRASE.upper())
    assert target.people() == []


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda whole: whole[:-1], "damaged or incomplete"),
        (lambda whole: whole[:40], "damaged or incomplete"),
        (lambda whole: whole[:-1] + bytes([whole[-1] ^ 1]), "damaged or incomplete"),
        (lambda whole: whole[:13] + b"\3" + whole[14:], "newer release"),
        (lambda whole: b"", "not a file of people"),
        (lambda whole: b"RIFF" + whole, "not a file of people"),
    ],
)
def test_a_spoilt_file_imports_nobody(exported, target, tmp_path, spoil, complaint):
    (tmp_path / "spoilt").write_bytes(spoil(exported.read_bytes()))
    with pytest.raises(InputError, match=complaint):
        target.import_people(tmp_path / "spoilt", PASSPHRASE)
    assert target.people() == []


def test_an_export_replaces_no_file_unasked_and_never_the_vault(source, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        source.export_people(notes, PASSPHRASE)
    assert notes.read_text() == "mine"
    for own in (source.vault_path, f"{source.vault_path}-wal"):
        with pytest.raises(InputError, match="part of a vault"):
            source.export_people(own, PASSPHRASE, overwrite=True)


@pytest.mark.parametrize(
    ("passphrase", "names", "complaint"),
    [("short", None, "at least 8"), (PASSPHRASE, ["Ada", "Eve"], "Eve"), (PASSPHRASE, [], "nobody")],
)
def test_a_refused_export_writes_nothing(source, tmp_path, passphrase, names, complaint):
    with pytest.raises(InputError, match=complaint):
        source.export_people(tmp_path / "out", passphrase, names)
    assert list(tmp_path.iterdir()) == []


def cancel(*_):
    raise KeyboardInterrupt


def test_an_export_cancelled_half_way_leaves_the_older_file(source, tmp_path):
    (tmp_path / "everyone").write_bytes(b"last week's")
    with pytest.raises(KeyboardInterrupt):
        source.export_people(tmp_path / "everyone", PASSPHRASE, overwrite=True, progress=cancel)

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"last week's"]


def test_an_import_cancelled_half_way_can_be_finished(source, exported, target):
    with pytest.raises(KeyboardInterrupt):
        target.import_people(exported, PASSPHRASE, progress=cancel)

    assert target.import_people(exported, PASSPHRASE, existing="skip") == Imported(("Bob",), (), ("Ada",))
    assert enrolment_of(target, "Ada") == enrolment_of(source, "Ada")


def test_replacing_takes_keeps_the_history_and_the_lock(exported, target):
    before = target.enroll("Bob", script_of("Ada"), consent=True).person
    for _ in range(5):
        target.challenge("Bob").answer(said(SENTENCE, "Cy"))
    history = target.history()

    assert target.import_people(exported, PASSPHRASE, existing="replace").replaced == ("Bob",)
    assert (target.history("Bob"), target.person("Bob").failures) == (history, 5)
    assert (target.find("Bob").id, target.find("Bob").consented_at) == (before.id, before.consented_at)


def test_an_export_of_everyone_restores_the_vault(target, tmp_path):
    site = SiteCalibration({}, "other models")
    with recognizer_with("Ada", "Bob", path=tmp_path / "lost") as lost:
        lost.set_level("strict")
        lost.set_history_days(400)
        lost.set_calibration(site)
        (asked := lost.challenge("Bob", purpose="the door")).give_up()
        lost.identify(said(SENTENCE, "Cy"))
        lost.export_people(tmp_path / "bob", PASSPHRASE, ["Bob"])
        assert lost.last_backup is None
        lost.export_people(tmp_path / "all", PASSPHRASE)
        expected = lost.history(), "strict", 400, site, lost.last_backup

    with pytest.raises(KeyboardInterrupt):
        target.import_people(tmp_path / "all", PASSPHRASE, progress=cancel)
    for restored in (("history",), ()):
        assert target.import_people(tmp_path / "all", PASSPHRASE, existing="skip").restored == restored
        assert (
            target.history(),
            target.level,
            target.history_days,
            target.calibration,
            target.last_backup,
        ) == expected
    assert set(words(asked.text)) <= set(shown.read(target._database, target.find("Bob").id))

    with Recognizer.throwaway(engine=remembering_engine()) as in_use:
        assert in_use.import_people(tmp_path / "bob", PASSPHRASE).restored == ()
        in_use.import_people(tmp_path / "all", PASSPHRASE, existing="skip")
        assert (in_use.level, in_use.calibration) == ("standard", None)
