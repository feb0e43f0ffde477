"""Were these words said? The best path through the prompt's model against the best free path."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from sayso.acoustic.phoneme_network import STEP, TOPOLOGY
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats, Ints
from sayso.features.frames import widened
from sayso.features.mel import HOP_S
from sayso.hmm.gaussians import Emissions
from sayso.hmm.topology import Sentence
from sayso.hmm.trellis import forward_backward, viterbi
from sayso.text.lexicon import Word

_PAUSE_STEPS = 12  # more of a pause than this, on either side of speech, is skipped
_EARLY_SHARE = 0.15  # of the network's early head in the state scores; it keeps words out of pauses
_CLOSURE, _DRAWN_OUT = 2, 35  # frames: half the silence inside a word, and the most that a word is lengthened
_CORE_EDGE = 8  # frames
_SOFTNESS = 0.7  # the network is surer than it has reason to be


@lru_cache(64)
def model_of(words: Sequence[Word]) -> Sentence:
    return TOPOLOGY.sentence(words, hesitant=True)


@dataclass(frozen=True, eq=False)
class Reading:
    """How a take fits a text. Place 2i + 1 is word i, and place 2i the gap before it."""

    words: Sequence[Word]
    places: Ints  # (frames,)
    cores: Flags  # (frames,): where the words' own phonemes were heard, without what merely touches them
    stray_s: float  # of speech in the gaps
    shortfalls: Floats  # (places,): the log likelihood lost by insisting on the text
    # For each phoneme of the words, in order:
    owners: Ints  # the index of its word
    units: Ints  # which it should be
    heard: Floats  # (phonemes, units): which it sounded like, without regard to the text
    peaks: Floats  # the log probability of the right one at its best moment

    def by_word(self, values: Floats) -> Floats:
        """A value for each phoneme, summed over each word."""
        return np.asarray(np.bincount(self.owners, values, len(self.words)), float)


class Reader:
    """Fits any number of texts to one take."""

    def __init__(self, take: Take) -> None:
        self._speech: Flags = take.speech
        self._steps = np.flatnonzero(widened(take.speech[::STEP], _PAUSE_STEPS))
        frames = np.minimum(STEP * self._steps[:, None] + np.arange(STEP), len(take.speech) - 1)
        self._units = take.scores.units[frames].mean(axis=1)
        self._scores = take.scores.states[self._steps] + _EARLY_SHARE * self._units.repeat(TOPOLOGY.depth, 1)

    @cached_property
    def _free(self) -> tuple[Floats, Floats]:
        """Without a text: each step's score on the best path, and each unit's probability over all paths."""
        best = TOPOLOGY.free.states[viterbi(TOPOLOGY.free, self._scores).nodes]
        occupancy = forward_backward(TOPOLOGY.free, Emissions.from_log(_SOFTNESS * self._scores)).occupancy
        return _along(self._scores, best), occupancy.reshape(len(best), -1, TOPOLOGY.depth).sum(axis=2)

    def read(self, words: Sequence[Word]) -> Reading | None:
        """None if the take is too short to hold the words."""
        sentence = model_of(words)
        path = viterbi(sentence.graph, self._scores)
        if not np.isfinite(path.log_likelihood):
            return None
        states, places = sentence.graph.states[path.nodes], sentence.places[path.nodes]
        units, (free, chances) = states // TOPOLOGY.depth, self._free
        starts = np.flatnonzero((np.diff(path.nodes, prepend=-1) != 0) & (states % TOPOLOGY.depth == 0))
        in_word = places[starts] % 2 == 1
        heard = np.add.reduceat(chances, starts)[in_word]
        steps = np.searchsorted(self._steps, np.arange(len(self._speech)) // STEP)
        on_path = places[np.minimum(steps, len(places) - 1)]
        by_frame = _spread(on_path, self._speech, len(words))
        return Reading(
            words,
            by_frame,
            widened(on_path % 2 == 1, _CORE_EDGE),
            np.count_nonzero(self._speech & (by_frame % 2 == 0)) * HOP_S,
            np.bincount(places, free - _along(self._scores, states), 2 * len(words) + 1).astype(float),
            places[starts][in_word] // 2,
            units[starts][in_word],
            heard / heard.sum(axis=1, keepdims=True),
            np.maximum.reduceat(_along(self._units, units), starts)[in_word],
        )


def _spread(places: Ints, speech: Flags, count: int) -> Ints:
    """Give each word the speech that touches it. The path marks a drawn-out sound briefly, and then waits."""
    edges, spread = np.searchsorted(places, np.arange(2 * count + 2)).tolist(), places.copy()
    unbroken = widened(speech, _CLOSURE)
    for gap in range(0, 2 * count + 1, 2):
        start, stop = edges[gap], edges[gap + 1]
        sound = unbroken[start:stop]
        after = int(np.cumprod(sound[:_DRAWN_OUT]).sum()) if gap else 0
        before = int(np.cumprod(sound[::-1][:_DRAWN_OUT]).sum()) if gap < 2 * count else 0
        after = min(after, max(len(sound) - before, len(sound) // 2))
        before = min(before, len(sound) - after)
        spread[start : start + after], spread[stop - before : stop] = gap - 1, gap + 1
    return spread


def _along(scores: Floats, path: Ints) -> Floats:
    chosen: Floats = scores[np.arange(len(path)), path]
    return chosen
