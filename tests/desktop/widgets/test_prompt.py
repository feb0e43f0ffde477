import numpy as np
import pytest

from sayso.acoustic.evidence import HeardWord
from sayso_desktop.theme import LIGHT
from sayso_desktop.widgets.prompt import Prompt
from tests.desktop.driving import lit, where

LONGEST = "Our photographer photographed seventeen extraordinary watermelons underneath the observatory"


def shown(text, size):
    prompt = Prompt()
    prompt.resize(*size)
    prompt.show()
    prompt.show_sentence(text)
    return prompt


def columns(prompt, colour):
    return np.flatnonzero(where(prompt, colour).any(axis=0))


@pytest.mark.parametrize("size", [(600, 80), (780, 64), (1700, 220)])
def test_the_longest_sentence_fits_and_fills_its_room(state, size):
    ink = where(shown(LONGEST, size), LIGHT.text, 80)
    assert not ink[[0, -1]].any()
    assert not ink[:, [0, -1]].any()
    assert np.ptp(np.flatnonzero(ink.any(axis=0))) > 0.45 * ink.shape[1]


def test_words_light_up_from_the_left(state):
    prompt = shown("one two three four", (800, 70))
    prompt.light(2)
    tiles, ink = np.flatnonzero(lit(prompt).mean(axis=0) > 0.2), columns(prompt, LIGHT.text)
    assert tiles.min() < ink.min() < tiles.max() < 400 < ink.max()


def test_heard_words_are_neither_blue_nor_underlined(state):
    prompt = shown("one two three four", (800, 70))
    prompt.light(4)
    assert not where(prompt, LIGHT.accent, 40).any()


def test_a_missed_word_is_boxed_in_its_place_and_named_for_screen_readers(state):
    prompt = shown("one two three", (800, 70))
    prompt.mark([HeardWord(word, 0, 1, 0, word != "two") for word in prompt.text.split()])
    said, missed = np.flatnonzero(lit(prompt).any(axis=0)), columns(prompt, LIGHT.bad)
    assert said.min() < missed.min() < missed.max() < said.max()
    assert prompt.accessibleDescription() == "Missed: two"
