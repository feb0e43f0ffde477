"""The library as its users call it, with synthetic voices that can say any prompt."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import soundfile

import sayso
from sayso.errors import InputError, LockedOut, SystemFault
from sayso.scorers.voiceprint import Gallery
from sayso.vault.refusals import PassphraseNeeded
from tests.support.vaults import (
    OTHER_SENTENCE,
    SENTENCE,
    bytes_on_disk,
    recognizer_with,
    remembering_engine,
    run_sql,
    said,
    script_of,
    skip_ahead,
)


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory):
    """A vault of Ada and Bob. Its key stays in the session's home."""
    with recognizer_with("Ada", "Bob", path=tmp_path_factory.mktemp("enrolled") / "vault") as recognizer:
        return recognizer.vault_path, sayso.system.settings.config_folder()


@pytest.fixture
def path(enrolled, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(enrolled[1]))
    return shutil.copy(enrolled[0], tmp_path / "vault")


@pytest.fixture
def recognizer(path, monkeypatch):
    monkeypatch.setattr("sayso.text.prompts.draw", lambda **_: SENTENCE)  # a failure here must be repeatable
    with sayso.Recognizer(path, engine=remembering_engine()) as recognizer:
        yield recognizer


def answer(challenge, speaker):
    return challenge.answer(said(challenge.text, speaker))


def test_importing_the_package_loads_no_numerical_library():
    code = "import sys, sayso; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert all(getattr(sayso, name).__name__ == name for name in sayso.__all__)


def test_running_the_networks_leaves_no_telemetry_to_send(tmp_path):
    """onnxruntime's own switch comes too late: by then it has queued events in the user's cache."""
    code = "import numpy, sayso; sayso.Recognizer.throwaway().engine.hear(numpy.zeros(8000, 'f4'))"
    environment = {
        name: value for name, value in os.environ.items() if name not in ("CI", "ORT_DISABLE_TELEMETRY")
    }
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path))
    subprocess.run([sys.executable, "-c", code], env=environment | home, check=True)
    assert list(tmp_path.iterdir()) == []


def test_only_the_right_voice_with_the_right_words_is_accepted(recognizer):
    assert recognizer.verify("ada", said(SENTENCE, "Ada"), SENTENCE)
    for speaker, text in [("Bob", SENTENCE), ("Cy", SENTENCE), ("Ada", OTHER_SENTENCE)]:
        verdict = recognizer.verify("Ada", said(text, speaker), SENTENCE)
        assert (verdict.outcome, bool(verdict)) == ("reject", False)
    assert [attempt.outcome for attempt in recognizer.history("Ada")] == ["reject"] * 3 + ["accept"]


def test_a_path_and_its_samples_get_one_verdict(recognizer, tmp_path):
    soundfile.write(file := tmp_path / "tâke [1].wav", *said(SENTENCE, "Ada"), "FLOAT")
    verdicts = [recognizer.verify("Ada", each, SENTENCE) for each in (file, str(file), said(SENTENCE, "Ada"))]
    assert verdicts[0] == verdicts[1] == verdicts[2]


def test_the_enrolled_are_named_and_a_stranger_is_not(recognizer):
    names = [recognizer.identify(said(SENTENCE, speaker)).name for speaker in ("Ada", "Bob", "Cy")]
    assert names == ["Ada", "Bob", None]
    assert recognizer.identify(said(SENTENCE, "Ada"), SENTENCE).name == "Ada"
    assert recognizer.identify(said(OTHER_SENTENCE, "Ada"), SENTENCE).name is None


@pytest.mark.parametrize("text", ["", " ... ", 7, b"bytes", "a xqzzy word"])
def test_no_text_turns_the_check_of_the_words_off(recognizer, text):
    for judge in (
        lambda: recognizer.verify("Ada", said(SENTENCE, "Ada"), text),
        lambda: recognizer.verify("Ada", said(SENTENCE, "Ada"), None),
        lambda: recognizer.identify(said(SENTENCE, "Ada"), text),
    ):
        with pytest.raises(InputError):
            judge()


def test_an_unknown_name_and_an_empty_vault_are_explained():
    with sayso.Recognizer.throwaway(engine=remembering_engine()) as empty:
        with pytest.raises(InputError, match="Nobody called “Eve”"):
            empty.challenge("Eve")
        with pytest.raises(InputError, match="Nobody is enrolled"):
            empty.identify(said(SENTENCE, "Ada"))
    assert list(sayso.system.settings.data_folder().iterdir()) == []


def test_five_failed_challenges_lock_one_person_and_files_have_no_say(recognizer, path, monkeypatch):
    for _ in range(6):
        recognizer.verify("Ada", said(SENTENCE, "Bob"), SENTENCE)
    for _ in range(5):
        assert not answer(recognizer.challenge("Ada"), "Bob")
    assert recognizer.verify("Ada", said(SENTENCE, "Ada"), SENTENCE)
    assert answer(recognizer.challenge("Bob"), "Bob")
    recognizer.rename("Ada", "Ada King")

    with sayso.Recognizer(path, engine=remembering_engine()) as restarted, pytest.raises(LockedOut):
        restarted.challenge("Ada King")
    skip_ahead(monkeypatch, 30)
    assert answer(recognizer.challenge("Ada King"), "Ada")
    assert recognizer.person("Ada King").failures == 0


def test_identifying_is_no_way_around_a_lock(recognizer):
    for _ in range(5):
        answer(recognizer.challenge("Ada"), "Bob")
    with pytest.raises(LockedOut):
        answer(recognizer.challenge_anyone(), "Ada")
    recognizer.unlock("Ada")
    assert answer(recognizer.challenge_anyone(), "Ada").name == "Ada"

    for _ in range(5):
        assert answer(recognizer.challenge_anyone(), "Cy").name is None
    with pytest.raises(LockedOut):
        recognizer.challenge_anyone()


def test_a_challenge_is_not_inherited_by_a_namesake(recognizer):
    challenge = recognizer.challenge("Ada")
    recognizer.delete("Ada")
    recognizer.rename("Bob", "Ada")
    with pytest.raises(InputError, match="no longer enrolled"):
        answer(challenge, "Bob")


def test_another_programs_changes_count_at_once(recognizer, path):
    assert recognizer.identify(said(SENTENCE, "Ada")).name == "Ada"
    with sayso.Recognizer(path, engine=remembering_engine()) as other:
        other.delete("Ada")
        assert recognizer.identify(said(SENTENCE, "Ada")).name is None
        other.enroll("Ada", script_of("Bob"), consent=True)
        other.set_level("strict")
    assert not recognizer.verify("Ada", said(SENTENCE, "Ada"), SENTENCE)
    assert recognizer.history(limit=1)[0].level == "strict"


@pytest.mark.parametrize(
    "job",
    [
        lambda recognizer: recognizer.verify("Ada", said(SENTENCE, "Ada"), SENTENCE),
        lambda recognizer: recognizer.identify(said(SENTENCE, "Ada")),
        lambda recognizer: recognizer.enroll("Countess", script_of("Ada"), consent=True),
    ],
    ids=["verify", "identify", "enroll"],
)
def test_a_bystander_deleted_in_mid_verdict_spoils_nothing(recognizer, path, monkeypatch, job):
    nearest = Gallery.nearest

    def nearest_as_bob_is_deleted(*arguments):
        if other.find("Bob"):
            other.delete("Bob")
        return nearest(*arguments)

    monkeypatch.setattr(Gallery, "nearest", nearest_as_bob_is_deleted)
    with sayso.Recognizer(path, engine=remembering_engine()) as other:
        assert job(recognizer)
    assert recognizer.find("Bob") is None


def test_threads_can_share_a_recognizer(recognizer):
    speakers = ["Ada", "Bob"] * 4
    sounds = [said(SENTENCE, speaker) for speaker in speakers]
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda sound: recognizer.verify("Ada", sound, SENTENCE), sounds))
    assert list(map(bool, verdicts)) == [True, False] * 4
    assert len(recognizer.history()) == 8


def test_deleting_leaves_no_voiceprint_or_attempt_behind(recognizer, path):
    answer(recognizer.challenge("Ada"), "Ada")
    query = "SELECT sketch, body, sealed FROM voiceprints JOIN attempts USING (person)"
    traces = [blob[:12] for blob in run_sql(path, query)[0]] + [recognizer.find("Ada").id.encode()]
    assert sum(trace in bytes_on_disk(path) for trace in traces) >= 3  # one may straddle two pages
    recognizer.delete("Ada")
    assert not any(trace in bytes_on_disk(path) for trace in traces)


@pytest.mark.parametrize("column", ["sketch", "body"])
def test_a_swapped_voiceprint_is_noticed(recognizer, path, column):
    ada, bob = (person.id for person in recognizer.people())
    ((his,),) = run_sql(path, f"SELECT {column} FROM voiceprints WHERE person = ?", bob)
    run_sql(path, f"UPDATE voiceprints SET {column} = ? WHERE person = ?", his, ada)
    with pytest.raises(SystemFault, match="altered"):
        recognizer.verify("Ada", said(SENTENCE, "Bob"), SENTENCE)


def test_lost_voiceprints_are_rebuilt_from_the_takes(recognizer, path):
    before = recognizer.verify("Ada", said(SENTENCE, "Ada"), SENTENCE)
    run_sql(path, "UPDATE voiceprints SET models = 'older'")
    with sayso.Recognizer(path, engine=remembering_engine()) as later:
        later.refresh(cancelled=lambda: later.outdated() == 1)
        assert later.outdated() == 1
        assert later.verify("Ada", said(SENTENCE, "Ada"), SENTENCE) == before
        assert later.outdated() == 0


def test_installing_the_neural_model_costs_no_enrolment(recognizer, voice_model, monkeypatch):
    recognizer.delete("Bob")
    monkeypatch.setenv("SAYSO_VOICE_MODEL", str(voice_model))
    challenge = recognizer.challenge("Ada")
    recognizer.reload()
    verdict = answer(challenge, "Ada")
    assert (verdict.outcome, "neural" in verdict.methods) == ("accept", True)


def test_the_operator_passphrase_guards_all_but_judging(recognizer, path, tmp_path):
    take = recognizer.find("Ada").take_ids[0]
    recognizer.operator.set_passphrase("open sesame")
    recognizer.operator.sign_out()
    before = recognizer.people()
    for guarded in (
        lambda: recognizer.enroll("Cy", script_of("Ada"), consent=True),
        lambda: recognizer.enroll("Ada", script_of("Bob"), add=True, trust_voice=True),
        lambda: recognizer.delete("Ada"),
        lambda: recognizer.rename("Bob", "Rob"),
        lambda: recognizer.drop_take("Ada", take),
        lambda: recognizer.take_samples("Ada", take),
        lambda: recognizer.export_people(tmp_path / "out", "correct horse"),
        lambda: recognizer.import_people(tmp_path / "out", "correct horse"),
        lambda: recognizer.unlock("Ada"),
        lambda: recognizer.set_level("convenient"),
        lambda: recognizer.set_history_days(0),
        lambda: recognizer.set_calibration(None),
        recognizer.save_key,
    ):
        with pytest.raises(PassphraseNeeded):
            guarded()
    with sayso.Recognizer(path, level="convenient", engine=remembering_engine()) as lax:
        for guarded in (
            lambda: lax.verify("Ada", said(SENTENCE, "Ada"), SENTENCE),
            lambda: lax.challenge("Ada"),
        ):
            with pytest.raises(PassphraseNeeded):
                guarded()

    assert (recognizer.people(), recognizer.level) == (before, "standard")
    assert answer(recognizer.challenge("Ada"), "Ada")
    recognizer.set_level("strict")
    assert recognizer.level == "strict"


def test_a_visitor_can_answer_challenges_and_do_nothing_else(recognizer):
    recognizer.operator.set_passphrase("open sesame")
    recognizer.operator.faces_visitors = True
    sound = recognizer.analyse(said(SENTENCE, "Ada"), SENTENCE)
    calls = [
        recognizer.history,
        recognizer.roster,
        lambda: recognizer.attendance(date.today()),
        lambda: recognizer.set_level("standard"),
        lambda: recognizer.verify("Ada", sound, SENTENCE),
        lambda: recognizer.identify(sound, free_speech=True),
        lambda: recognizer.score("Ada", sound, SENTENCE),
        lambda: recognizer.rank(sound),
        lambda: recognizer.trace("Ada", sound),
    ]
    for call in calls:
        call()
    assert [attempt.kind for attempt in recognizer.history()] == ["free speech", "file"]
    recognizer.operator.sign_out()
    for call in calls:
        with pytest.raises(PassphraseNeeded):
            call()
    assert recognizer.challenge("Ada").answer(sound)
    assert recognizer.challenge_anyone().answer(sound).name == "Ada"


def test_opening_and_reading_under_a_wrong_clock_erases_nothing(recognizer, path, monkeypatch):
    verdict = recognizer.verify("Ada", said(SENTENCE, "Ada"), SENTENCE)
    skip_ahead(monkeypatch, 91 * 86_400)
    with sayso.Recognizer(path, engine=remembering_engine()) as ahead:
        ahead.roster(), ahead.history()
    skip_ahead(monkeypatch, -91 * 86_400)
    assert [attempt.attempt_id for attempt in recognizer.history()] == [verdict.attempt_id]
