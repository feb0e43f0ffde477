from itertools import pairwise

import numpy as np
import pytest

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.errors import InputError
from sayso.evaluation.spotting import read_phones, spotting_figures, tally
from sayso.models.demo_voices import demo_voices
from sayso.papers.feature_extraction import extract
from sayso.papers.spotter import Spotter, load_spotter, save_spotter
from tests.support.vowels import FORMANTS_HZ, vowel


def babble(seed, syllables=12):
    """Hisses and vowels in turn, with their true times."""
    rng = np.random.default_rng(seed)
    sounds = []
    for _ in range(syllables):
        voiced = vowel(
            FORMANTS_HZ[rng.choice(list(FORMANTS_HZ))], rng.uniform(100, 200), rng.uniform(0.1, 0.2)
        )
        sounds += [rng.normal(0, 0.05, rng.integers(1000, 3000)), voiced]
    times_s = np.cumsum([0, *map(len, sounds)]) / RATE
    phones = [Segment(*span, ("other", "vowel")[at % 2]) for at, span in enumerate(pairwise(times_s))]
    return np.concatenate(sounds).astype(np.float32), phones


@pytest.fixture(scope="module")
def trained():
    return Spotter.train([(extract(samples), phones) for samples, phones in map(babble, range(4))], 2)


@pytest.mark.parametrize("syllables", [6, 70])  # the longer is decoded in pieces
def test_a_trained_spotter_finds_where_the_vowels_are(trained, syllables):
    samples, phones = babble(9, syllables)
    counts = tally("", phones, trained.spot(samples))
    assert list(counts.phones[0]) == [syllables, syllables]
    assert counts.phones[-1, 0] == 0
    assert counts.frames[0, 0] > 0.85 * counts.frames[0, 1]


def test_a_saved_spotter_spots_the_same(trained, tmp_path):
    save_spotter(trained, tmp_path, telephone=False)
    samples, _ = babble(9)
    assert load_spotter(tmp_path, 2, telephone=False).spot(samples) == trained.spot(samples)


def test_a_class_without_examples_is_named():
    samples, phones = babble(0)
    with pytest.raises(InputError, match="semivowel"):
        Spotter.train([(extract(samples), phones)], 4)


def test_the_shipped_spotter_finds_about_a_vowel_a_syllable():
    path, text = demo_voices()[0].tests[0]
    assert text == "The curious penguin borrowed twelve purple candles"  # 13 syllables
    assert 9 <= len(Spotter.shipped().spot(read(path))) <= 17
    assert {each.label for each in Spotter.shipped(4).spot(read(path))} == {"vowel", "semivowel", "nasal"}


@pytest.mark.parametrize("length", [0, 100, 500, RATE])
@pytest.mark.parametrize("level", [0, 0.01])
def test_silence_and_hiss_hold_no_vowel(length, level):
    assert Spotter.shipped().spot(np.random.default_rng(0).normal(0, level, length).astype(np.float32)) == []


def test_there_are_two_classes_or_four():
    with pytest.raises(InputError, match="2 or 4 classes, not 3"):
        Spotter.shipped(3)


def test_the_shipped_spotter_meets_its_target_on_timit(shared):
    tallies = [
        tally(path.parent.name, read_phones(path), Spotter.shipped().spot(read(path.with_suffix(".wav"))))
        for path in sorted((shared / "timit").rglob("*.phn"))
    ]
    figures = spotting_figures(tallies)
    assert figures.found.value >= 0.75
    assert figures.false.value <= 0.12
