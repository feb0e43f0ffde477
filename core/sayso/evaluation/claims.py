"""What each test recording is offered as: its own speaker and words, other speakers, and other words."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from sayso.evaluation.recording import Recording
from sayso.evaluation.scores import Kind
from sayso.text.lexicon import Word, pronounce, pronounce_if_known

MOST_IMPOSTORS = 50  # of one recording, so that the work grows with the corpus and not with its square
REPLAYS = 3
_NEAREST = 20  # texts of about the same length, from which the replays are drawn
_CONTENT_LETTERS = 4


@dataclass(frozen=True)
class Claim:
    claimed: str
    kind: Kind
    prompt: str  # empty where only the voice is judged


class Claims:
    """The same claims every time for the same recordings and enrolled speakers."""

    def __init__(self, tests: Iterable[Recording], sexes: Mapping[str, str]) -> None:
        self._sexes = sexes
        self._said = {
            test.text: _spelled(words) for test in tests if (words := pronounce_if_known(test.text))
        }
        self._texts = sorted(set(self._said.values()), key=lambda text: (len(text), text))
        self._vocabulary = sorted(
            {word for text in self._texts for word in text.split() if _is_content(word)}
        )

    def of(self, test: Recording) -> list[Claim]:
        """The genuine claim, then the impostors, then the wrong texts."""
        said = self._said.get(test.text, "")
        rng = random.Random(f"{test.speaker} {test.path.name}")
        rivals = self.same_sex(test.speaker) or [name for name in self._sexes if name != test.speaker]
        claims = [Claim(test.speaker, "genuine", said)]
        claims += [Claim(name, "impostor", said) for name in sorted(_some(rivals, MOST_IMPOSTORS, rng))]
        if said:
            claims += [Claim(test.speaker, "replay", text) for text in self._replays(said, rng)]
            claims += [Claim(test.speaker, "one-word", text) for text in self._exchanged(said, rng)]
        return claims

    def same_sex(self, speaker: str) -> list[str]:
        """The others who are not known to be of the other sex."""
        own = self._sexes[speaker]
        return [name for name, sex in self._sexes.items() if name != speaker and {own, sex} != {"f", "m"}]

    def _replays(self, said: str, rng: random.Random) -> list[str]:
        """Other sentences of about this length that share at most half of its words."""
        words, at = set(said.split()), bisect_left(self._texts, len(said), key=len)
        around = self._texts[max(0, at - 5 * _NEAREST) : at + 5 * _NEAREST]
        unlike = [text for text in around if len(words & set(text.split())) <= len(words) / 2]
        return _some(sorted(unlike, key=lambda text: abs(len(text) - len(said)))[:_NEAREST], REPLAYS, rng)

    def _exchanged(self, said: str, rng: random.Random) -> list[str]:
        """The sentence with one longer word exchanged for another of the corpus, if there is one."""
        words = said.split()
        places = [place for place, word in enumerate(words) if _is_content(word)]
        if not places:
            return []
        place = rng.choice(places)
        others = (word for word in _some(self._vocabulary, 100, rng) if _can_replace(word, words[place]))
        return [" ".join([*words[:place], other, *words[place + 1 :]]) for other in islice(others, 1)]


def _some(names: list[str], most: int, rng: random.Random) -> list[str]:
    return rng.sample(names, min(most, len(names)))


def _spelled(words: Iterable[Word]) -> str:
    return " ".join(word.spelling for word in words)


def _is_content(word: str) -> bool:
    return len(word) >= _CONTENT_LETTERS and word.isalpha()


def _can_replace(new: str, old: str) -> bool:
    """About as long, with another beginning, and no homophone."""
    if abs(len(new) - len(old)) > 1 or new[:2] == old[:2]:
        return False
    return set(pronounce(new)[0].pronunciations).isdisjoint(pronounce(old)[0].pronunciations)
