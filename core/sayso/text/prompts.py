"""Sentences that nobody could have recorded beforehand, drawn from a small grammar.

A word in braces is free: it comes from the list of that name in `sayso_resources/words`. Words in one
list sound well apart, so a recording of one prompt does not pass for another of the same shape.
"""

import random
import re
from collections.abc import Mapping
from functools import cache
from secrets import SystemRandom
from types import MappingProxyType

from sayso.text.lexicon import phonemes_in
from sayso.text.phonemes import PHONEMES
from sayso_resources import FOLDER

SHAPES = (
    "The {mood} {who} {did} {amount} {look} {things}",
    "My {mood} {who} {did} {amount} {look} {things} {when}",
    "Our {who} {did} {amount} {look} {things} {where} the {place}",
    "The {mood} {who} {did} some {things} {where} the {place}",
)
SLOT = re.compile(r"\{(\w+)\}")
_CANDIDATES = 200  # sentences tried for each enrolment prompt


def draw(rng: random.Random | None = None, shown: Mapping[str, int] = MappingProxyType({})) -> str:
    """One prompt, with words that this person has never been shown or, failing that, has not seen for longest.

    `shown` maps each word, as `lexicon.words` spells it, to when it was last shown; larger is later.
    Pass `rng` only where the prompt need not be secret: in tests and in training.
    """
    source = rng or SystemRandom()

    def fill(slot: re.Match[str]) -> str:
        listed = word_list(slot[1])
        unseen = [word for word in listed if word not in shown]
        return source.choice(unseen or sorted(listed, key=shown.__getitem__)[: len(listed) // 4])

    return SLOT.sub(fill, source.choice(SHAPES))


def enrolment_prompts(count: int = 8, covered: frozenset[str] = frozenset()) -> list[str]:
    """Prompts that each add as many phonemes as they can to those `covered`; then the round starts again."""
    prompts = []
    lacking = set(PHONEMES) - covered
    for _ in range(count):
        lacking = lacking or set(PHONEMES)
        candidates = [draw() for _ in range(_CANDIDATES)]
        best = max(candidates, key=lambda prompt: len(lacking & phonemes_in([prompt])))
        lacking -= phonemes_in([best])
        prompts.append(best)
    return prompts


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple((FOLDER / "words" / f"{name}.txt").read_text(encoding="utf-8").split())
