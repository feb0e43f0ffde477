"""What each phoneme is usually heard as, which is the prior on a person's accent."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sayso.acoustic.alignment import align, decode
from sayso.acoustic.hearing import hear
from sayso.models.network import Network
from sayso.progress import Progress
from sayso.scorers.words import confusions
from sayso.training.augment import Augmenter
from sayso.training.clips import Clip
from sayso.training.universal import balanced, transcribed

_SECONDS_EACH = 10.0


def train_confusions(recordings: Sequence[Clip], out: Path, progress: Progress) -> None:
    """The network in the folder `out` knows these recordings too well, so it hears them degraded."""
    words = dict(transcribed(recordings))
    chosen, network = balanced(words, _SECONDS_EACH), Network(out / "phonemes.onnx")
    degraded = Augmenter([recording.samples for recording in chosen], np.random.default_rng(0), stock=100)
    alignments = []
    for done, recording in enumerate(chosen, 1):
        alignments.append(align(decode(hear(network, degraded(recording.samples))), words[recording]))
        progress("Counting confusions", done, len(chosen))
    counts = confusions(alignment for alignment in alignments if alignment)
    np.savez_compressed(out / "confusions.npz", counts=counts.astype(np.float32))
