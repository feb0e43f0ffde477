"""Examples of one length for the phoneme network, cut from aligned recordings at word boundaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.audio.degrade import at_speed
from sayso.features.levelling import below_peak, running_peak
from sayso.features.mel import FRAME, HOP, filter_banks
from sayso.hmm.phoneme_models import STATES
from sayso.text.lexicon import Word
from sayso.text.phonemes import SILENCE
from sayso.training.alignment import LabelledClip
from sayso.training.augment import Augmenter, masked

FRAMES = 320
_SPEEDS = (0.84, 0.9, 0.95, 1, 1, 1.05, 1.1, 1.16)
_LENGTH = FRAMES * HOP + FRAME


@dataclass(frozen=True, eq=False)
class Example:
    inputs: Floats  # (FRAMES, 80)
    units: Ints  # (FRAMES,)
    words: tuple[Word, ...]


class Examples:
    def __init__(self, alignments: Sequence[LabelledClip], rng: np.random.Generator) -> None:
        self._alignments, self._rng = alignments, rng
        self._augment = Augmenter([a.clip.samples for a in alignments], rng)
        speech = np.array([np.count_nonzero(a.places % 2) for a in alignments])
        totals: Counter[str] = Counter()
        for alignment, frames in zip(alignments, speech, strict=True):
            totals[alignment.clip.speaker] += frames
        shares = speech / np.array([totals[a.clip.speaker] for a in alignments]) ** 0.25
        self._cumulative = np.cumsum(shares) / shares.sum()

    def _piece(self, room: int) -> tuple[LabelledClip, int, int, tuple[Word, ...]]:
        """A run of whole words that fits in `room` frames, with some of the pause around it."""
        rng = self._rng
        alignment = self._alignments[int(np.searchsorted(self._cumulative, rng.random()))]
        edges = np.searchsorted(alignment.places, np.arange(2 * len(alignment.words) + 2))
        begins, ends = edges[1:-1:2], edges[2::2]
        first = max(0, np.searchsorted(begins, rng.integers(begins[0] - room // 2, begins[-1] + 1)))
        start = max(edges[2 * first], begins[first] - rng.integers(50))
        after = max(first, np.searchsorted(ends, start + room, "right"))
        stop = min(edges[2 * after + 1], start + room, edges[2 * after] + rng.integers(50))
        return alignment, int(start), int(max(start, stop)), alignment.words[first:after]

    def draw(self, harshness: float) -> Example:
        rng = self._rng
        speed = float(rng.choice(_SPEEDS))
        room = int(FRAMES * speed) + 4
        samples, units = np.zeros(room * HOP + FRAME, np.float32), np.full(room, SILENCE)
        words: tuple[Word, ...] = ()
        at = int(rng.integers(40)) if rng.random() < 0.2 else 0
        for _ in range(4):
            if room - at > 40:
                alignment, start, stop, said = self._piece(room - 4 - at)
                sound = alignment.clip.samples[start * HOP + 120 : stop * HOP + 120]
                samples[at * HOP + 120 :][: len(sound)] = sound / (alignment.clip.samples.std() * 20)
                units[at : at + stop - start] = alignment.states[start:stop] // STATES
                at, words = at + stop - start, words + said
        if rng.random() < 0.03:  # a noise alone, however loud, is no speech
            samples, units, words = self._augment.noise(len(samples)), np.full(room, SILENCE), ()
        banks = filter_banks(self._augment(at_speed(samples, speed)[:_LENGTH], harshness))[:FRAMES]
        inputs = masked(below_peak(banks, running_peak(banks)), rng)
        return Example(inputs, units[np.round(np.arange(FRAMES) * speed).astype(int)], words)
