import random
from itertools import combinations

import numpy as np
import pytest

from sayso.text.lexicon import pronounce
from sayso.text.phonemes import PHONEMES, VOWELS
from sayso.text.phonetic_distance import nearest
from sayso.text.prompts import SHAPES, SLOT
from sayso.text.word_lists import SOUND_ALIKES, easy_words, sound_alikes, vocabulary, word_list

SLOTS = sorted({slot for shape in SHAPES for slot in SLOT.findall(shape)})


def edit_distances(first, others):
    """From one sequence to each of many."""
    lengths = np.array([len(other) for other in others])
    padded = np.array([[*other, *[-1] * (lengths.max() - len(other))] for other in others]).T
    steps = np.arange(len(padded) + 1)[:, None]
    row = steps + 0 * lengths
    for one in first:
        row = np.vstack([row[:1] + 1, np.minimum(row[1:] + 1, row[:-1] + (padded != one))])
        row = np.minimum.accumulate(row - steps) + steps
    return row[lengths, np.arange(len(others))]


def test_there_are_over_2400_words_and_each_is_in_one_list():
    assert sorted(word for slot in SLOTS for word in word_list(slot)) == sorted(set(vocabulary()))
    assert len(vocabulary()) > 2400


@pytest.mark.parametrize("slot", SLOTS)
def test_words_of_one_slot_sound_well_apart(slot):
    least = 2 if slot == "amount" else 3  # numbers are short
    listed = pronounce(" ".join(word_list(slot)))
    spellings, sounds = zip(*((w.spelling, sound) for w in listed for sound in w.pronunciations), strict=True)
    for spelling, sound in zip(spellings, sounds, strict=True):
        assert {spellings[i] for i in np.flatnonzero(edit_distances(sound, sounds) < least)} == {spelling}


@pytest.mark.parametrize("slot", SLOTS)
def test_a_word_has_no_second_reading_far_from_its_first(slot):
    for word in pronounce(" ".join(word_list(slot))):
        for one, other in combinations(word.pronunciations, 2):
            assert edit_distances(one, [other]) <= 2, word.spelling


@pytest.mark.parametrize("slot", SLOTS)
def test_only_easy_words_have_one_syllable(slot):
    for spelling in set(word_list(slot)) - set(easy_words(slot)):
        for sound in pronounce(spelling)[0].pronunciations:
            assert sum(PHONEMES[unit] in VOWELS for unit in sound) >= 2, spelling


def test_the_sound_alikes_are_those_of_the_present_lists():
    """If this fails, run packaging/make_sound_alikes.py."""
    assert tuple(line.split()[0] for line in SOUND_ALIKES.read_text().splitlines()) == vocabulary()
    some = random.Random(0).sample(vocabulary(), 20)
    assert [sound_alikes(word) for word in some] == nearest(some, vocabulary(), 8)
