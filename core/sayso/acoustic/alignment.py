"""Forced alignment on the phoneme network's scores: a text's best path against the best free path."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.acoustic.phoneme_network import STEP, TOPOLOGY
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats, Ints
from sayso.features.frames import widened
from sayso.features.mel import HOP_S, frame_start_s
from sayso.hmm.gaussians import Emissions
from sayso.hmm.topology import Sentence
from sayso.hmm.trellis import forward_backward, viterbi
from sayso.text.lexicon import Word
from sayso.text.phonemes import IPA, UNITS

_PAUSE_STEPS = 12  # more of a pause than this, on either side of speech, is skipped
_EARLY_SHARE = 0.15  # of the network's early head in the state scores; it keeps words out of pauses
_CLOSURE, _DRAWN_OUT = 2, 35  # frames: half the silence inside a word, and the most that a word is lengthened
_CORE_EDGE = 8  # frames
_SOFTNESS = 0.7  # scales the scores down, as the network is overconfident


@lru_cache(64)
def model_of(words: Sequence[Word]) -> Sentence:
    return TOPOLOGY.sentence(words, hesitant=True)


@dataclass(frozen=True, eq=False)
class Decoding:
    """A take's scores without its long pauses, and what they say without regard to any text."""

    speech: Flags  # (frames,)
    steps: Ints  # (S,): the network's steps that are kept
    units: Floats  # (S, units): log posteriors
    scores: Floats  # (S, states)
    free: Floats  # (S,): each step's score on the best free path
    posteriors: Floats  # (S, units): over all free paths


@dataclass(frozen=True, eq=False)
class Alignment:
    """How a take fits a text. Place 2i + 1 is word i, and place 2i the gap before it."""

    words: Sequence[Word]
    places: Ints  # (frames,)
    cores: Flags  # (frames,): where the words' own phonemes were heard, without what merely touches them
    stray_s: float  # of speech in the gaps
    shortfalls: Floats  # (places,): the log likelihood lost by insisting on the text
    # For each phoneme of the words, in order:
    owners: Ints  # the index of its word
    units: Ints  # which it should be
    starts: Ints  # its first frame on the path
    heard: Floats  # (phonemes, units): which it sounded like, without regard to the text
    peaks: Floats  # the log probability of the right one at its best moment

    def by_word(self, values: Floats) -> Floats:
        """A value for each phoneme, summed over each word."""
        return np.asarray(np.bincount(self.owners, values, len(self.words)), float)

    @property
    def shortfall(self) -> float:
        """For each phoneme, on average."""
        return max(float(self.shortfalls.sum()), 0) / len(self.units)

    @property
    def word_frames(self) -> Ints:
        """(words, 2): the first frame of each, and the frame after it."""
        return np.searchsorted(self.places, np.arange(1, 2 * len(self.words) + 1)).reshape(-1, 2)

    @property
    def phoneme_frames(self) -> Ints:
        """(phonemes, 2), likewise. A word's phonemes fill it."""
        begins, ends = self.word_frames[self.owners].T
        starts = np.where(np.diff(self.owners, prepend=-1) != 0, begins, self.starts.clip(begins, ends))
        return np.column_stack([starts, np.minimum(np.append(starts[1:], ends[-1]), ends)])

    def tiers(self) -> tuple[list[Segment], list[Segment]]:
        """The words, and their phonemes in IPA."""
        spellings, symbols = (word.spelling for word in self.words), (IPA[UNITS[at]] for at in self.units)
        return _segments(self.word_frames, spellings), _segments(self.phoneme_frames, symbols)


def _segments(frames: Ints, labels: Iterable[str]) -> list[Segment]:
    return [
        Segment(frame_start_s(start), frame_start_s(end), label)
        for (start, end), label in zip(frames.tolist(), labels, strict=True)
    ]


def free_scores(scores: Floats) -> Floats:
    """Each step's score on the best path through any phonemes."""
    return _along(scores, TOPOLOGY.free.states[viterbi(TOPOLOGY.free, scores).nodes])


def decode(take: Take) -> Decoding:
    steps = np.flatnonzero(widened(take.speech[::STEP], _PAUSE_STEPS))
    frames = np.minimum(STEP * steps[:, None] + np.arange(STEP), len(take.speech) - 1)
    units = take.scores.units[frames].mean(axis=1)
    scores = take.scores.states[steps] + _EARLY_SHARE * units.repeat(TOPOLOGY.depth, 1)
    if not len(steps):
        return Decoding(take.speech, steps, units, scores, np.empty(0), units)
    occupancy = forward_backward(TOPOLOGY.free, Emissions.from_log(_SOFTNESS * scores)).occupancy
    posteriors = occupancy.reshape(len(steps), -1, TOPOLOGY.depth).sum(axis=2)
    return Decoding(take.speech, steps, units, scores, free_scores(scores), posteriors)


def align(decoding: Decoding, words: Sequence[Word]) -> Alignment | None:
    """None if the take is too short to hold the words."""
    sentence, speech = model_of(words), decoding.speech
    path = viterbi(sentence.graph, decoding.scores)
    if not np.isfinite(path.log_likelihood):
        return None
    states, places = sentence.graph.states[path.nodes], sentence.places[path.nodes]
    units = states // TOPOLOGY.depth
    starts = np.flatnonzero((np.diff(path.nodes, prepend=-1) != 0) & (states % TOPOLOGY.depth == 0))
    in_word = places[starts] % 2 == 1
    heard = np.add.reduceat(decoding.posteriors, starts)[in_word]
    steps = np.searchsorted(decoding.steps, np.arange(len(speech)) // STEP)
    on_path = places[np.minimum(steps, len(places) - 1)]
    by_frame = _spread(on_path, speech, len(words))
    return Alignment(
        words,
        by_frame,
        widened(on_path % 2 == 1, _CORE_EDGE),
        np.count_nonzero(speech & (by_frame % 2 == 0)) * HOP_S,
        np.bincount(places, decoding.free - _along(decoding.scores, states), 2 * len(words) + 1).astype(
            float
        ),
        places[starts][in_word] // 2,
        units[starts][in_word],
        STEP * decoding.steps[starts][in_word],
        heard / heard.sum(axis=1, keepdims=True),
        np.maximum.reduceat(_along(decoding.units, units), starts)[in_word],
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
