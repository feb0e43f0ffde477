"""Judging while voiceprints are outdated or refused, and judging a name that is not enrolled."""

from dataclasses import replace

import numpy as np
import pytest

from sayso import Reason, Recognizer
from sayso.arrays import RATE
from sayso.engine import Engine
from sayso.errors import InputError, LockedOut
from sayso.people.judge import NEIGHBOURS_IF_NARROW
from sayso.people.voiceprints import Voiceprints
from sayso.vault.people import NewTake, People
from tests.support.vaults import (
    QUALITY,
    SENTENCE,
    bytes_on_disk,
    recognizer_with,
    remembering_engine,
    run_sql,
    said,
    script_of,
)

SILENCE = np.zeros(RATE, np.float32)


@pytest.fixture
def vault(monkeypatch):
    monkeypatch.setattr("sayso.text.prompts.draw", lambda **_: SENTENCE)
    with recognizer_with("Ada", "Bob") as recognizer:
        yield recognizer


def upgraded():
    engine = remembering_engine().at_site(None)
    engine.fingerprint = "newer models"
    return Recognizer(engine=engine)


def add_copies(vault, name, count, silent=False):
    """People with `name`'s voiceprint, and their takes or else ones that no model can use."""
    people, original = People(vault._database), vault.find(name)
    takes = [(SILENCE, None)] if silent else [(audio[0], text) for audio, text in script_of(name)]
    packed = [NewTake.of(samples, text, QUALITY) for samples, text in takes]
    for number in range(count):
        own = [replace(take, facts=replace(take.facts, id=f"{take.facts.id}{number}")) for take in packed]
        vault._voiceprints.store(people.add(f"{name} {number}", own), vault._voiceprints.of(original))


def test_after_an_upgrade_a_verdict_waits_only_for_those_who_sound_alike(vault, monkeypatch):
    add_copies(vault, "Bob", 2 * NEIGHBOURS_IF_NARROW, silent=True)
    add_copies(vault, "Ada", 1)
    rivals, verify = [], Engine.verify

    def noting_rivals(engine, *claim):
        rivals.append(
            claim[4].nearest(np.ones_like(analysis.spoken.embeddings), "wide", 9) if claim[4:] else []
        )
        return verify(engine, *claim)

    analysis = vault.analyse(said(SENTENCE, "Ada"), SENTENCE)
    monkeypatch.setattr(Engine, "verify", noting_rivals)
    with upgraded() as later:
        everyone = later.outdated()
        assert not later.verify("Ada", said(SENTENCE, "Cy"), SENTENCE)
        assert later.outdated() == everyone - 1
        later.verify("Ada", analysis, SENTENCE)
        assert "Ada 0" in rivals[-1]
        assert later.outdated() >= everyone - 1 - NEIGHBOURS_IF_NARROW

        steps, waiting = [], later.outdated()
        assert (later.claim_refresh(), later.claim_refresh()) == (True, False)
        later.refresh(lambda *step: steps.append(step))
        assert (steps[-1], later.outdated()) == ((waiting, waiting), 0)


def test_without_earlier_voiceprints_to_go_by_a_small_vault_is_still_compared_in_full(vault):
    run_sql(vault.vault_path, "UPDATE voiceprints SET models = 'unreadable'")
    with upgraded() as later:
        assert later.verify("Ada", said(SENTENCE, "Ada"), SENTENCE)
        assert later.outdated() == 0


def test_identifying_waits_for_everyone(vault):
    with upgraded() as later:
        assert (later.identify(said(SENTENCE, "Bob")).name, later.outdated()) == ("Bob", 0)


def test_takes_that_new_models_refuse_stop_nobody_else(vault, tmp_path):
    add_copies(vault, "Bob", 1, silent=True)
    with upgraded() as later:
        assert later.identify(said(SENTENCE, "Ada")).name == "Ada"
        assert later.challenge("Ada").answer(said(SENTENCE, "Ada"))
        verdict = later.challenge("Bob 0").answer(said(SENTENCE, "Bob"))
        assert (verdict.outcome, verdict.reason) == ("retry", Reason.ENROL_AGAIN)
        assert (later.standing("Bob 0").failures, later.outdated()) == (0, 0)
        assert [entry.person.name for entry in later.roster() if entry.needs_takes] == ["Bob 0"]

        later.export_people(tmp_path / "backup", "correct horse", ["Bob 0"])
        later.delete("Bob 0")
        assert later.import_people(tmp_path / "backup", "correct horse").added == ("Bob 0",)
        with pytest.raises(InputError, match="cannot use the stored takes"):
            later.enroll("Bob 0", script_of("Cy"), add=True)
        later.enroll("Bob 0", script_of("Cy"), add=True, trust_voice=True)
        assert later.verify("Bob 0", said(SENTENCE, "Cy"), SENTENCE)


def test_a_name_that_is_not_enrolled_behaves_like_a_wrong_voice(vault, monkeypatch):
    loaded, stored = [], Voiceprints.with_gallery
    monkeypatch.setattr(Voiceprints, "with_gallery", lambda *call: loaded.append(1) or stored(*call))
    monkeypatch.setattr("time.time", lambda: 2e9)

    def seen_by_the_visitor(name, speakers):
        loaded.clear()
        seen = []
        for sound in [(SILENCE, RATE), *(said(SENTENCE, speaker) for speaker in speakers)]:
            challenge = vault.challenge_visitor(name)
            verdict = challenge.answer(sound)
            seen.append((verdict.outcome, verdict.reason, verdict.message, challenge.standing))
        with pytest.raises(LockedOut) as caught:
            vault.challenge_visitor(name.upper())
        return seen, str(caught.value), len(loaded)

    assert seen_by_the_visitor("Mallory", ["Ada", "Bob", "Cy", "Ada", "Bob"]) == seen_by_the_visitor(
        "Ada", ["Bob"] * 5
    )
    assert vault.challenge_visitor("Trudy").name is None
    assert [(row.name, row.voice) for row in vault.history()[-7:]] == [(None, None)] * 7
    assert b"mallory" not in bytes_on_disk(vault.vault_path).lower()
