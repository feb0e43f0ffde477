"""The published vowel spotters, trained on the phones that forced alignment finds."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE
from sayso.audio.degrade import telephone
from sayso.features import mel
from sayso.hmm.phoneme_models import STATES, PhonemeModels
from sayso.papers.feature_extraction import extract
from sayso.papers.spotter import CLASSES, Spotter, save_spotter
from sayso.progress import Progress
from sayso.text.phonemes import NASALS, SEMIVOWELS, UNITS, VOWELS
from sayso.training.alignment import LabelledClip, align
from sayso.training.clips import Clip
from sayso.training.universal import balanced

_SECONDS_EACH = 10.0  # of a speaker: 42 Gaussians need no more
_CLASS_OF = (
    dict.fromkeys(VOWELS, "vowel") | dict.fromkeys(SEMIVOWELS, "semivowel") | dict.fromkeys(NASALS, "nasal")
)


def phones(alignment: LabelledClip) -> list[Segment]:
    """Each aligned phoneme or pause, labelled with its class."""
    states = alignment.states
    firsts = np.flatnonzero((states % STATES == 0) & (np.diff(states, prepend=-1) != 0))
    times_s = (np.append(firsts, len(states)) * mel.HOP + (mel.FRAME - mel.HOP) / 2) / RATE
    return [
        Segment(float(start_s), float(end_s), _CLASS_OF.get(UNITS[unit], "other"))
        for unit, (start_s, end_s) in zip(states[firsts] // STATES, pairwise(times_s), strict=True)
    ]


def train_spotters(recordings: Sequence[Clip], aligner: PhonemeModels, out: Path, progress: Progress) -> None:
    """Write a spotter of two classes and one of four, for speech as recorded and for the telephone."""
    alignments = align(balanced(recordings, _SECONDS_EACH), aligner)
    aligned = [(alignment.clip.samples, phones(alignment)) for alignment in alignments]
    done = 0
    for by_telephone in (False, True):
        labelled = [
            (extract(telephone(samples) if by_telephone else samples), own) for samples, own in aligned
        ]
        for classes in CLASSES:
            save_spotter(Spotter.train(labelled, classes), out, by_telephone)
            done += 1
            progress("Training the published spotters", done, 2 * len(CLASSES))
