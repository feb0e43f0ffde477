"""Examples of one length for the phoneme network, cut from aligned recordings at word boundaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.rumble import without_rumble
from sayso.arrays import Floats, Ints, Samples
from sayso.audio import noises
from sayso.audio.degrade import at_speed
from sayso.features.levelling import below_peak, running_peak
from sayso.features.mel import FRAME, HOP, filter_banks
from sayso.hmm.phoneme_models import STATES
from sayso.text.lexicon import Word
from sayso.text.phonemes import SILENCE, UNITS, VOWELS
from sayso.training.alignment import LabelledClip
from sayso.training.augment import Augmenter, masked
from sayso.training.held_vowels import HeldVowels

FRAMES = 320
_SPEEDS = (0.84, 0.9, 0.95, 1, 1, 1.05, 1.1, 1.16)
_MINUTE = 6000  # frames: a speaker with more is drawn less often than in proportion
_HELD, _DRAWN_OUT, _BEEPING, _NOISE_ALONE = 0.07, 0.12, 0.04, 0.04  # shares of the examples
_LENGTH = FRAMES * HOP + FRAME
_MIDDLE = (FRAME - HOP) // 2  # where a frame's own 10 ms begin

type _Sound = tuple[Samples, Ints, tuple[Word, ...]]  # with each frame's unit, and the words


@dataclass(frozen=True, eq=False)
class Example:
    inputs: Floats  # (FRAMES, 80)
    units: Ints  # (FRAMES,)
    words: tuple[Word, ...]


class Examples:
    def __init__(self, alignments: Sequence[LabelledClip], rng: np.random.Generator, stock: int) -> None:
        self._alignments, self._rng = alignments, rng
        self._augment = Augmenter([a.clip.samples for a in alignments], rng, stock, site_share=0.2)
        self._held = HeldVowels(alignments, rng)
        speech = np.array([np.count_nonzero(a.places % 2) for a in alignments])
        totals: Counter[str] = Counter()
        for alignment, frames in zip(alignments, speech, strict=True):
            totals[alignment.clip.speaker] += frames
        shares = speech / np.array([max(totals[a.clip.speaker], _MINUTE) for a in alignments]) ** 0.25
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

    def _spoken(self, room: int) -> _Sound:
        """Pieces of several clips, end to end."""
        rng, samples, units = self._rng, np.zeros(room * HOP + FRAME, np.float32), np.full(room, SILENCE)
        words: tuple[Word, ...] = ()
        at = int(rng.integers(40)) if rng.random() < 0.2 else 0
        if rng.random() < _BEEPING:
            beep = noises.beep(rng)
            samples[: len(beep)], at = beep, len(beep) // HOP + int(rng.integers(25))
        for _ in range(4):
            if room - at > 40:
                alignment, start, stop, said = self._piece(room - 4 - at)
                sound = alignment.clip.samples[start * HOP + _MIDDLE : stop * HOP + _MIDDLE]
                samples[at * HOP + _MIDDLE :][: len(sound)] = sound / (alignment.clip.samples.std() * 20)
                units[at : at + stop - start] = alignment.states[start:stop] // STATES
                at, words = at + stop - start, words + said
        return samples, units, words

    def _sung(self, room: int) -> _Sound:
        """Held vowels with pauses between them. The last may run on past the end."""
        rng, samples, units = self._rng, np.zeros(room * HOP + FRAME, np.float32), np.full(room, SILENCE)
        words, at = [], max(0, int(rng.integers(-15, 40)))
        while room - at > 30:
            frames = min(int(25 * 5 ** rng.random()), room - at)
            unit, sound = self._held.draw(frames * HOP)
            samples[at * HOP + _MIDDLE :][: len(sound)], units[at : at + frames] = sound / 20, unit
            words.append(Word(UNITS[unit], ((unit,),)))
            at += frames + int(rng.integers(6, 35))
        samples += rng.standard_normal(len(samples), np.float32) * 10 ** rng.uniform(-5.5, -3)
        return samples, units, tuple(words)

    def _drawn_out(self, units: Ints, extra: int) -> Floats:
        """Times in frames at which the middle of one long vowel takes `extra` frames more."""
        inner = np.flatnonzero(
            (units[:-8] == units[8:]) & (units[4:-4] == units[8:]) & (units[8:] < len(VOWELS))
        )
        times = np.arange(len(units), dtype=float)
        if not extra or not len(inner):
            return times
        start = self._rng.choice(inner) + 1
        return np.concatenate([times[:start], np.linspace(start, start + 6, extra + 7), times[start + 7 :]])

    def draw(self, harshness: float) -> Example:
        rng = self._rng
        kind, speed = rng.random(), float(rng.choice(_SPEEDS))
        extra = int(rng.integers(8, 60)) if rng.random() < _DRAWN_OUT else 0
        if kind < _HELD:
            speed, extra = 1, 0
            samples, units, words = self._sung(FRAMES + 4)
        else:
            samples, units, words = self._spoken(int((FRAMES - extra) * speed) + 4)
        samples = np.pad(at_speed(samples, speed), (0, (extra + 4) * HOP))[:_LENGTH]
        units = np.append(units, SILENCE).take(np.round(np.arange(FRAMES) * speed).astype(int), mode="clip")
        if kind > 1 - _NOISE_ALONE:  # a noise, however loud, is no speech
            samples, units, words = self._augment.noise(len(samples)), np.full(FRAMES, SILENCE), ()
        banks = filter_banks(without_rumble(self._augment(samples, harshness)))[:FRAMES]
        times = self._drawn_out(units, extra)[:FRAMES]
        nearest = np.round(times + rng.uniform(-0.49, 0.49, FRAMES) * (times % 1 > 0)).astype(int)
        banks = banks[nearest]
        return Example(masked(below_peak(banks, running_peak(banks)), rng), units[nearest], words)
