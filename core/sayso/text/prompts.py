"""Sentences that nobody could have recorded beforehand, drawn from a small grammar.

A word in braces is a slot, filled from the word list of that name. An eavesdropper can splice any word that
they have overheard, so a few slots of each prompt get fresh words, which the person has not been shown.
The other slots get easy words, which are few, so that fresh words last.
"""

import heapq
import math
import random
import re
from collections.abc import Mapping, Sequence
from secrets import SystemRandom
from types import MappingProxyType

from sayso.text.lexicon import phonemes_in
from sayso.text.phonemes import PHONEMES
from sayso.text.word_lists import easy_words, sound_alikes, vocabulary, word_list

SHAPES = (
    "The {mood} {who} {did} {amount} {look} {things}",
    "My {mood} {who} {did} {amount} {look} {things} {when}",
    "Our {who} {did} {amount} {look} {things} {where} the {place}",
    "The {mood} {who} {did} some {things} {where} the {place}",
    "This {who} {did} some {stuff} and {amount} {look} {things}",
    "The {mood} {who} {went} {where} the {place} {when}",
    "Their {mood} {who} talked about {topic} {where} the {place}",
    "That {who} asked about {topic} and {things} {when}",
)
SLOT = re.compile(r"\{(\w+)\}")
LEAST_FRESH = 3  # words in a prompt
_ENOUGH = 1.4  # more are added until their phonetic distances from the words shown add up to this
_SCARCE_SHARE = 1 / 3  # of the vocabulary: with less unseen, none are added
_STALE_SHARE = 1 / 8  # of the vocabulary: the longest unseen, which are fresh again once all have been shown
_CHOICE = 16  # one fresh word in so many competes for a slot, so that the winner is unpredictable
_FAR = 0.42  # a phonetic distance that is far enough
_EVENNESS = 32  # how strongly the lists with most left are favoured, so that all run out together
_CANDIDATES = 150  # sentences tried for each enrolment prompt

# Numbers and prepositions are too few and too short to be fresh words.
_OPEN_SLOTS = {shape: [n for n in SLOT.findall(shape) if n not in ("amount", "where")] for shape in SHAPES}
_OPEN_LISTS = sorted({name for names in _OPEN_SLOTS.values() for name in names})


def draw(rng: random.Random | None = None, shown: Mapping[str, int] = MappingProxyType({})) -> str:
    """One prompt, with words that this person has never been shown or, failing that, the longest unseen.

    `shown` maps each word, in lower case, to when it was last shown; larger is later.
    Pass `rng` only where the prompt need not be secret: in tests and in training.
    """
    source = rng or SystemRandom()
    due = {name: [word for word in word_list(name) if word not in shown] for name in _OPEN_LISTS}
    unseen = sum(map(len, due.values()))
    enough = _ENOUGH if unseen > _SCARCE_SHARE * len(vocabulary()) else 0
    due = due if unseen else _longest_unseen(shown)
    shape, slots = _layout(due, source)
    fresh: dict[str, str] = {}
    for name in slots:
        if len(fresh) >= LEAST_FRESH and sum(_clearance(word, shown) for word in fresh.values()) >= enough:
            break
        pool = due[name] or heapq.nsmallest(_CHOICE, word_list(name), key=shown.__getitem__)
        rivals = source.sample(pool, math.ceil(len(pool) / _CHOICE))
        fresh[name] = max(rivals, key=lambda word: (word not in easy_words(name), *_merit(word, shown)))
    return SLOT.sub(lambda slot: fresh.get(slot[1]) or source.choice(easy_words(slot[1])), shape)


def enrolment_prompts(count: int = 8, covered: frozenset[str] = frozenset()) -> list[str]:
    """Sentences of easy words that each add as many phonemes as they can to those `covered`."""
    source, prompts = SystemRandom(), []
    lacking = set(PHONEMES) - covered
    for _ in range(count):
        lacking = lacking or set(PHONEMES)  # the round starts again
        drawn = [
            SLOT.sub(lambda slot: source.choice(easy_words(slot[1])), shape)
            for shape in source.choices(SHAPES, k=4 * _CANDIDATES)
        ]
        candidates = heapq.nlargest(_CANDIDATES, drawn, key=len)  # for the speech that they give
        best = max(candidates, key=lambda prompt: len(lacking & phonemes_in([prompt])))
        lacking -= phonemes_in([best])
        prompts.append(best)
    return prompts


def _longest_unseen(shown: Mapping[str, int]) -> dict[str, list[str]]:
    times = sorted(shown[word] for name in _OPEN_LISTS for word in word_list(name))
    latest = times[int(_STALE_SHARE * len(times))]
    return {name: [word for word in word_list(name) if shown[word] <= latest] for name in _OPEN_LISTS}


def _layout(due: Mapping[str, Sequence[str]], source: random.Random) -> tuple[str, list[str]]:
    """A shape whose lists have words due, and its open slots, those with most due first."""
    left = {name: len(due[name]) / len(word_list(name)) for name in due}
    jittered = {name: share * source.uniform(0.9, 1) for name, share in left.items()}
    layouts = [
        (shape, sorted(names, key=jittered.__getitem__, reverse=True)) for shape, names in _OPEN_SLOTS.items()
    ]
    stocked = [[left[name] for name in names[:LEAST_FRESH] if left[name]] for _, names in layouts]
    most = max(map(len, stocked))
    weights = [sum(shares) ** _EVENNESS * (len(shares) == most) for shares in stocked]
    return source.choices(layouts, weights)[0]


def _merit(word: str, shown: Mapping[str, int]) -> tuple[float, float]:
    """A word should be far from those shown. Of such words, those that will stay far are kept for later."""
    _, nearest_of_all = sound_alikes(word)[0]
    return min(_clearance(word, shown), _FAR), -nearest_of_all


def _clearance(word: str, shown: Mapping[str, int]) -> float:
    """A lower bound on the phonetic distance from a word to every other that has been shown."""
    alikes = sound_alikes(word)
    return next((distance for other, distance in alikes if other in shown), alikes[-1][1])
