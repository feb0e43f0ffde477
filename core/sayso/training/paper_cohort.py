"""The cohort of the published text-prompted verifier: training speakers, adapted as the paper does."""

import random
from collections.abc import Sequence
from pathlib import Path

from sayso.arrays import RATE
from sayso.errors import InputError
from sayso.evaluation.recording import by_speaker
from sayso.features.lpc import lpc_cepstra
from sayso.hmm.adaptation import adapt
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.papers.normalisation import save_cohort
from sayso.progress import Progress
from sayso.training.clips import Clip
from sayso.training.universal import balanced, transcribed

SPEAKERS = 15  # as many as the paper registers
_SECONDS_EACH = 42.0  # and as long as its ten sentences


def train_paper_cohort(
    recordings: Sequence[Clip], universal: PhonemeModels, out: Path, progress: Progress
) -> None:
    """`universal` are the tied models of LPC cepstra. Speakers with enough speech are drawn first."""
    words = dict(transcribed(recordings))
    speakers = list(by_speaker(balanced(words, _SECONDS_EACH)).values())
    if not speakers:
        raise InputError("No recording has a transcript whose every word is in the lexicon.")
    random.Random(0).shuffle(speakers)
    speakers.sort(key=lambda own: sum(len(take.samples) for take in own) < _SECONDS_EACH * RATE)
    cohort = []
    for own in speakers[:SPEAKERS]:
        cohort.append(adapt(universal, [Utterance(lpc_cepstra(take.samples), words[take]) for take in own]))
        progress("Adapting the published verifier's cohort", len(cohort), min(SPEAKERS, len(speakers)))
    save_cohort(cohort, out)
