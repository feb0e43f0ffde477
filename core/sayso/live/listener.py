"""Listening live: vowels and words as they are said, and knowing when the speaker has finished."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sayso.acoustic.alignment import free_scores
from sayso.acoustic.disfluency import FILLER, follow
from sayso.acoustic.evidence import Segment
from sayso.acoustic.hearing import Ear, Heard, is_speech, joined
from sayso.acoustic.phoneme_network import STEP
from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.features.mel import HOP_S
from sayso.models.network import shipped_network
from sayso.scorers.analysis import Analysis
from sayso.text.lexicon import Word

AFTER_LAST_WORD_S = 0.3
WHILE_RIGHT_SO_FAR_S = 5.0
AFTER_SLIP_S = 3.0
AFTER_OTHER_SPEECH_S = 2.0
BEFORE_ANY_SPEECH_S = 8.0
LONGEST_S = 30.0
_LEAST_SPEECH_S = 0.3  # less is a cough or a click, after which the speaker has still to begin
_HEAD_START_S = 0.18  # by then the frames around the last speech have been heard
_SETTLING_S = 1.0  # in a longer pause, the count of words said cannot change


class Listener:
    """Feed it blocks of any size. Its take is the one that the same samples give from a file."""

    def __init__(
        self, words: Sequence[Word] | None, analyse: Callable[[Take, Analysis | None], Analysis]
    ) -> None:
        self._words = words or ()
        self._ear, self._analyse, self._lost_sound = Ear(shipped_network("phonemes")), analyse, False
        self._ahead: Analysis | None = None  # of the take as it stood in the present pause
        self._blocks: list[Samples] = [np.empty(0, np.float32)]
        self._parts: list[Heard] = []
        self._count = self._frames = self._speech_frames = self._last_speech = 0
        self._silence_s = 0.0
        self._place = 0  # as in an Alignment
        self.words_said = 0  # how many of the prompt's words have been heard; this judges nothing
        self.vowels: list[Segment] = []

    @property
    def duration_s(self) -> float:
        return self._count / RATE

    @property
    def finished(self) -> bool:
        if self._speech_frames * HOP_S < _LEAST_SPEECH_S:
            return self.duration_s >= BEFORE_ANY_SPEECH_S and self._silence_s >= AFTER_LAST_WORD_S
        return self._silence_s >= self._patience_s or self.duration_s >= LONGEST_S

    @property
    def _patience_s(self) -> float:
        if self._place == FILLER or not self._words:
            return AFTER_SLIP_S if 0 < self.words_said < len(self._words) else AFTER_OTHER_SPEECH_S
        return AFTER_LAST_WORD_S if self._place == 2 * len(self._words) else WHILE_RIGHT_SO_FAR_S

    def feed(self, block: Samples) -> None:
        self._blocks.append(np.array(block, np.float32))
        self._count += len(block)
        spoke = False
        for part in self._ear.feed(self._blocks[-1]):
            self._parts.append(part)
            self.vowels += part.vowels
            speech = np.flatnonzero(is_speech(part.scores.units))
            if len(speech):
                self._last_speech, spoke = self._frames + int(speech[-1]) + 1, True
            self._frames += len(part.scores.units)
            self._speech_frames += len(speech)
        unsettled = self._ear.pending.units
        quiet = 0 if is_speech(unsettled).any() else self._frames + len(unsettled) - self._last_speech
        self._silence_s = quiet * HOP_S
        if spoke:
            self._ahead = None
        if self._words and self._speech_frames and (spoke or self._silence_s < _SETTLING_S):
            self._follow()

    def work_ahead(self) -> None:
        """Call this after `feed`. Once the speaker seems to have finished, it spends the rest of the wait
        for silence on the slow part of the verdict. That changes no verdict, whatever is heard next.
        """
        due = self._silence_s >= self._patience_s - _HEAD_START_S
        if due and self._ahead is None and self._speech_frames * HOP_S >= _LEAST_SPEECH_S:
            self._ahead = self.analysis()

    def lose_sound(self) -> None:
        """Call this when the microphone has dropped samples. The verdict is then a retry."""
        self._lost_sound = True

    def take(self) -> Take:
        """All that has been heard so far. More may be fed afterwards."""
        take = joined(np.concatenate(self._blocks), [*self._parts, self._ear.rest()])
        return replace(take, lost_sound=self._lost_sound)

    def analysis(self) -> Analysis:
        """Of that take and the text, with the head start of `work_ahead`. Hand it on to the verdict."""
        return self._analyse(self.take(), self._ahead)

    def _follow(self) -> None:
        states = np.concatenate([*(part.scores.states for part in self._parts), self._ear.pending.states])
        units = np.concatenate([*(part.scores.units for part in self._parts), self._ear.pending.units])
        trail = follow(states, free_scores(states), is_speech(units[::STEP]), self._words)
        self._place, self.words_said = int(trail.places[-1]), trail.words_heard
