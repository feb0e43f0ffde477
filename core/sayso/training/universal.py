"""Universal phoneme HMMs by Baum-Welch from a flat start: no labels but the words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from sayso.arrays import RATE, Floats
from sayso.evaluation.recording import by_speaker
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.hmm.reestimation import gather_one_state, reestimated, split
from sayso.hmm.topology import Topology
from sayso.progress import Steps
from sayso.text.lexicon import Word, pronounce_if_known
from sayso.text.phonemes import UNITS
from sayso.training.clips import Clip

TIED_GAUSSIANS = 256
_ALL_STATES = len(UNITS) * STATES


def transcribed(recordings: Iterable[Clip]) -> list[tuple[Clip, tuple[Word, ...]]]:
    """The recordings whose every word is in the lexicon, with those words."""
    return [(each, words) for each in recordings if (words := pronounce_if_known(each.text))]


def balanced(recordings: Iterable[Clip], seconds_each: float) -> list[Clip]:
    """Each speaker's first recordings, until they last `seconds_each`, so that no voice dominates."""
    chosen = []
    for own in by_speaker(recordings).values():
        begins_s = np.cumsum([0, *(len(recording.samples) / RATE for recording in own)])
        chosen += own[: np.searchsorted(begins_s, seconds_each)]
    return chosen


def _least_variance(frames: Floats) -> Floats:
    floor: Floats = 0.02 * frames.var(axis=0)
    return floor


def pool(frames: Floats, size: int, rng: np.random.Generator) -> Mixtures:
    """One state's mixture of `size` Gaussians, a power of two, grown by splitting."""
    mixtures = Mixtures(frames.mean(axis=0)[None], frames.var(axis=0)[None], np.ones((1, 1), frames.dtype))
    floor = _least_variance(frames)
    while len(mixtures.means) < size:
        mixtures = split(mixtures, rng)
        sample = frames[rng.permutation(len(frames))[: 800 * len(mixtures.means)]]
        for _ in range(5):
            mixtures = reestimated(mixtures, gather_one_state(mixtures, sample), floor)
    return mixtures


def baum_welch(
    models: PhonemeModels, utterances: Sequence[Utterance], least_variance: Floats
) -> tuple[PhonemeModels, float]:
    """One iteration: the new models, and the log likelihood under the old."""
    found = models.expect(utterances)
    visits, stay = found.statistics.counts.sum(axis=1), models.topology.stay
    loops = np.where(visits > 1, np.clip(found.loops / np.maximum(visits, 1), 0.05, 0.98), stay.ravel())
    mixtures = reestimated(models.mixtures, found.statistics, least_variance)
    return PhonemeModels(mixtures, Topology(loops.reshape(stay.shape))), found.log_likelihood


def refine(
    models: PhonemeModels, utterances: Sequence[Utterance], rounds: str, report: Steps
) -> PhonemeModels:
    """One Baum-Welch iteration for each character of `rounds`; an "S" first splits every Gaussian."""
    rng = np.random.default_rng(0)
    floor = _least_variance(np.concatenate([utterance.frames for utterance in utterances]))
    for done, action in enumerate(rounds, 1):
        if action == "S":
            models = replace(models, mixtures=split(models.mixtures, rng))
        models, _ = baum_welch(models, utterances, floor)
        report(done, len(rounds))
    return models


def train_universal(utterances: Sequence[Utterance], kind: str, report: Steps) -> PhonemeModels:
    """ "tied": every state over one pool of 256 Gaussians. "continuous": 4 Gaussians a state."""
    rng = np.random.default_rng(0)
    frames = np.concatenate([utterance.frames for utterance in utterances])
    if kind == "tied":
        shared = pool(frames, TIED_GAUSSIANS, rng)
        flat, rounds = replace(shared, weights=np.tile(shared.weights, (_ALL_STATES, 1))), "." * 10
    else:
        one = pool(frames, 1, rng)
        means, variances = (np.tile(values, (_ALL_STATES, 1)) for values in (one.means, one.variances))
        flat, rounds = Mixtures(means, variances, np.eye(_ALL_STATES, dtype=frames.dtype)), ".......S..S..."
    return refine(
        PhonemeModels(flat, Topology(np.full((len(UNITS), STATES), 0.65))), utterances, rounds, report
    )
