"""The stretch of sound that Explore's chart, spectrum and figures are about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats
from sayso.text.phrases import counted
from sayso_desktop.view_models.explore import Exploration, Vowel, is_doubtful, overlapping, span_of
from sayso_desktop.view_models.viewport import Span

_HELD_S = 0.15  # of unbroken voicing, before the chart follows the voice itself
_TRAIL_S = 4.0  # long enough to glide round the vowel space
_SMOOTHING = 5  # measurements


@dataclass(frozen=True, eq=False)
class Focus:
    title: str
    span: Span
    vowels: Sequence[Vowel]
    path_hz: Floats  # (T, 2): how F1 and F2 move
    is_live: bool = False  # the voice as it is now


def selected(exploration: Exploration) -> Focus | None:
    return _stretch(exploration, exploration.selection) if exploration.selection else None


def latest(exploration: Exploration) -> Focus | None:
    """While recording: the voice as it is now if a sound is being held, or else the last vowel found."""
    sound, end_s = exploration.sound, exploration.sound.duration_s
    now = Span(end_s - _HELD_S, end_s)
    if end_s > _HELD_S and np.isfinite(sound.contours(now)[1][:, :3]).all():
        trail = sound.contours(Span(end_s - _TRAIL_S, end_s))[1][:, :3]
        unbroken = trail[np.flatnonzero(np.isnan(trail).any(axis=1)).max(initial=-1) + 1 :, 1:]
        smooth = np.median(unbroken[len(unbroken) % _SMOOTHING :].reshape(-1, _SMOOTHING, 2), axis=1)
        held = Vowel(now.start_s, now.end_s, "", measured=sound.measurement(now))
        return Focus("Now", now, [held], smooth, is_live=True)
    return _stretch(exploration, span_of(exploration.vowels[-1])) if exploration.vowels else None


def _stretch(exploration: Exploration, span: Span) -> Focus:
    vowels = overlapping(exploration.vowels, span)
    if len(vowels) != 1 or span != span_of(vowels[0]):
        title = f"Selection with {counted(len(vowels), 'vowel')}" if vowels else "Selection"
        for wording, tier in (("Phoneme [{}]", exploration.phonemes), ("Word “{}”", exploration.words)):
            if (under := overlapping(tier, span)) and span_of(under[0]) == span:
                title = wording.format(under[0].label)
        return Focus(title, span, vowels, np.empty((0, 2)))
    title = "Vowel" if exploration.spotter == "paper" else f"Vowel [{vowels[0].label}]"
    title += ", doubtful" if is_doubtful(vowels[0]) else ""
    return Focus(title, span, vowels, exploration.sound.contours(Span(span.at(0.2), span.at(0.8)))[1][:, 1:3])
