import sys
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from sayso import Recognizer
from sayso.audio.files import read
from sayso.engine import Engine
from sayso.models.demo_voices import demo_voices
from sayso.models.network import Network
from sayso.scorers import registry
from sayso.scorers.scorer import Comparison, Scorer
from sayso.scorers.voiceprint import Gallery

CORI, JOHN, LJ = demo_voices()
PATH, TEXT = CORI.tests[0]

LOUDNESS = Scorer(
    "loudness",
    "Loudness",
    lambda excerpt, _: float(excerpt.spoken_banks.mean()),
    lambda extracts, _: {"mean": np.array([np.mean(extracts)])},
    lambda extract, part: Comparison({"loudness": -abs(extract - float(part["mean"][0]))}),
)


@pytest.fixture(scope="module")
def people(engine):
    return {voice.name: engine.voiceprint(voice.enrolment[:3]) for voice in (CORI, JOHN, LJ)}


@pytest.fixture(scope="module")
def analysis(engine):
    return engine.analyse(PATH, TEXT)


def test_a_scorer_is_one_line_in_a_tuple(monkeypatch):
    listed = registry.SCORERS
    for module in [each for each in sys.modules.values() if vars(each).get("SCORERS") is listed]:
        monkeypatch.setattr(module, "SCORERS", (*listed, LOUDNESS))

    with Recognizer.throwaway(engine=Engine()) as recognizer:
        recognizer.enroll("Ada", CORI.enrolment[:4], consent=True)
        verdict = recognizer.verify("Ada", PATH, TEXT)
        quieter = recognizer.score("Ada", (read(PATH) / 100, 16_000), TEXT)
        (row,) = recognizer.history()

    assert verdict
    assert (
        row.methods["loudness"].value == verdict.methods["loudness"].value > quieter.methods["loudness"].value
    )


def test_no_network_runs_once_a_take_is_analysed(engine, analysis, people, monkeypatch):
    gallery = Gallery({name: own.sketch for name, own in people.items()}, people.get)
    monkeypatch.delattr(Network, "__call__")

    assert engine.verify(analysis, TEXT, people[CORI.name], others=gallery.without(CORI.name))
    assert engine.identify(analysis, gallery, text=TEXT).name == CORI.name
    with pytest.raises(FrozenInstanceError):
        analysis.alignment = None


def test_an_analysis_for_another_text_gives_the_verdict_of_a_fresh_one(engine, analysis, people):
    other = engine.analyse(analysis, CORI.tests[1][1])

    assert engine.verify(other, TEXT, people[CORI.name]) == engine.verify(PATH, TEXT, people[CORI.name])


def test_identification_scores_everyone_as_verification_does(engine, analysis, people):
    ranking = engine.identify(
        analysis, Gallery({n: own.sketch for n, own in people.items()}, people.get), text=TEXT
    )

    assert ranking.name == ranking.candidates[0].name
    for each in ranking.candidates:
        assert each.score == engine.verify(analysis, TEXT, people[each.name]).voice.value


def test_what_is_shown_adds_up_to_what_was_scored(engine, analysis, people):
    own, other = (engine.verify(analysis, TEXT, people[voice.name]) for voice in (CORI, LJ))

    assert sum(own.contributions.values()) == pytest.approx(own.voice.value)
    assert [each.label for each in own.phonemes if own.heard[each.word].word == "penguin"] == list("pɛŋɡwʌn")
    for at, word in enumerate(own.heard):
        first, *_, last = [each for each in own.phonemes if each.word == at]
        assert (first.start_s, last.end_s) == (word.start_s, word.end_s)
    assert sum(each.score for each in own.phonemes) > 0 > sum(each.score for each in other.phonemes)


def test_the_vowel_scorer_hears_the_spotted_vowels_alone(engine, analysis, people):
    def vowel_score(vowels):
        return (
            engine.verify(replace(analysis.take, vowels=vowels), TEXT, people[CORI.name])
            .methods["vowel"]
            .value
        )

    assert vowel_score(analysis.take.vowels[:1]) != pytest.approx(vowel_score(analysis.take.vowels), rel=0.02)
