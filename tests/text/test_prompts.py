import math
import random
import statistics
from itertools import combinations

import pytest

from sayso.text.lexicon import phonemes_in, pronounce, words
from sayso.text.phonemes import PHONEMES
from sayso.text.phonetic_distance import distances
from sayso.text.prompts import SHAPES, SLOT, draw, enrolment_prompts
from sayso.text.word_lists import easy_words, vocabulary, word_list

EASY = {word for shape in SHAPES for slot in SLOT.findall(shape) for word in easy_words(slot)}


@pytest.fixture(scope="module")
def years_of_use():
    """One person's prompts in order, each with the words that had been shown before it."""
    rng, shown, history = random.Random(0), {}, []
    for number in range(900):
        prompt = draw(rng, shown)
        history.append((words(prompt), shown))
        shown = shown | dict.fromkeys(words(prompt), number)
    return history


def never_shown(prompt, shown):
    return [word for word in prompt if word not in shown]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_alone_gives_over_2_to_the_30_sentences(shape):
    free = SLOT.findall(shape)
    assert 7 <= len(shape.split()) <= 10
    assert len(free) >= 4
    assert math.prod(len(set(word_list(slot))) for slot in free) > 2**30


def test_a_prompt_splits_at_spaces_into_lexicon_words():
    rng = random.Random(0)
    for prompt in (draw(rng) for _ in range(100)):
        assert tuple(prompt.lower().split(" ")) == words(prompt)
        assert 7 <= len(pronounce(prompt)) <= 10


def test_seeding_python_does_not_make_prompts_predictable():
    def after_seeding():
        random.seed(0)
        return draw(), draw()

    assert after_seeding() != after_seeding()
    assert draw(random.Random(0)) == draw(random.Random(0))


def test_eight_enrolment_prompts_cover_every_phoneme():
    prompts = enrolment_prompts()
    assert len(set(prompts)) == 8
    assert phonemes_in(prompts) == set(PHONEMES)


def test_later_prompts_go_for_what_is_lacking():
    assert "ZH" in phonemes_in(enrolment_prompts(3, covered=frozenset(PHONEMES) - {"ZH"}))


def test_enrolment_prompts_hold_easy_words_alone():
    fixed = set(words(SLOT.sub("", " ".join(SHAPES))))
    assert set(words(" ".join(enrolment_prompts()))) <= EASY | fixed


def test_600_prompts_each_hold_three_words_never_shown(years_of_use):
    assert min(len(never_shown(*turn)) for turn in years_of_use[:600]) >= 3


def test_a_prompt_gets_more_fresh_words_where_they_sound_like_old_ones(years_of_use):
    for prompt, shown in years_of_use[295:305]:
        fresh = never_shown(prompt, shown)
        assert len(fresh) >= 4 or distances(fresh, list(shown)).min(axis=1).sum() > 1.38


def test_fewer_than_two_words_are_new_only_when_hardly_any_are_left(years_of_use):
    shown = next(shown for prompt, shown in years_of_use if len(never_shown(prompt, shown)) < 2)
    assert len(never_shown(vocabulary(), shown)) <= 10


def test_once_all_were_shown_the_longest_unseen_come_back(years_of_use):
    for prompt, shown in years_of_use[700::10]:
        assert not never_shown(vocabulary(), shown)
        oldest_quarter = sorted(shown.values())[len(shown) // 4]
        assert sum(shown[word] <= oldest_quarter for word in prompt) >= 3


@pytest.mark.parametrize("number", [0, 300, 550, 850])
def test_knowing_what_was_shown_does_not_tell_the_next_prompt(years_of_use, number):
    rng, (_, shown) = random.Random(1), years_of_use[number]
    drawn = [set(words(draw(rng, shown))) - EASY for _ in range(60)]
    assert not any(one == other for one, other in combinations(drawn, 2))
    assert len(set().union(*drawn)) > 80


def test_fresh_words_sound_farther_from_those_shown_than_the_unseen_do_on_average(years_of_use):
    rng, (_, shown) = random.Random(1), years_of_use[300]
    chosen = [word for _ in range(20) for word in never_shown(words(draw(rng, shown)), shown)]
    others = rng.sample(never_shown(vocabulary(), shown), 80)
    far, usual = (distances(some, list(shown)).min(axis=1) for some in (chosen, others))
    assert statistics.mean(far) > statistics.mean(usual) + 0.03


def test_any_record_of_shown_words_gives_a_prompt():
    rng = random.Random(2)
    for share in (0.5, 0.99, 0.999, 1.0):
        for latest in (0, 10**12):
            shown = {word: rng.randint(0, latest) for word in vocabulary() if rng.random() < share}
            assert 7 <= len(pronounce(draw(rng, shown | {"xyzzy": -1}))) <= 10
