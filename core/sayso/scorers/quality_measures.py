"""Side information for the fusion: how the speech was recorded, on both sides of a comparison."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.excerpt import Excerpt
from sayso.acoustic.take import Take
from sayso.acoustic.voicing import voicing
from sayso.arrays import Floats
from sayso.features.cepstra import cepstra
from sayso.features.levelling import centred, floored
from sayso.features.mel import HOP_S, NEPERS_PER_DB
from sayso.models.embedding import pieces
from sayso.models.network import shipped_network
from sayso.scorers.scorer import Measures, Part

_GROUP = 8  # bands
_GROUPS_USED = {"wide": 10, "narrow": 7}
_NATURAL_RANGE = 40 * NEPERS_PER_DB
_CLEAN_DB = 30
_HIGH_HZ = 220
_CLEAR = 0.8


@dataclass(frozen=True, eq=False)
class Conditions:
    speech_s: float
    masking: Floats  # for each group of bands, the share of speech's natural range that noise and echo fill
    overlap: float  # the log odds that other voices come within 12 dB of the loudest
    voicing: float
    pitch_hz: float
    clarity: float  # the mean probability of the likeliest phoneme


def conditions_of(take: Take, excerpt: Excerpt) -> Conditions:
    banks = excerpt.banks[excerpt.framed]
    grouped = np.log(np.exp(banks).reshape(len(banks), -1, _GROUP).sum(axis=2))
    low, high = np.percentile(grouped[:, : _GROUPS_USED[excerpt.channel]], (8, 92), axis=0)
    overlap = np.mean(
        [shipped_network("overlap")(centred(piece))[0] for piece in pieces(excerpt.spoken_banks)]
    )
    masking = np.maximum(0, 1 - (high - low) / _NATURAL_RANGE)
    clarity = np.exp(take.scores.units[np.flatnonzero(excerpt.speech)].max(axis=1)).mean()
    speech_s = float(excerpt.speech.sum() * HOP_S)
    return Conditions(speech_s, masking, float(overlap), *voicing(take), float(clarity))


def long_term_spectrum(take: Take) -> Floats:
    """Its shape, which the microphone and the room set, as 12 cepstra."""
    mean: Floats = np.mean(floored(take.banks, 80)[take.speech], axis=0, keepdims=True)
    return cepstra(mean, 13)[0, 1:]


def enrol_conditions(takes: Sequence[Conditions]) -> Part:
    return {
        "masking": np.percentile([each.masking for each in takes], 75, axis=0),
        "speech_s": np.array(sum(each.speech_s for each in takes)),
        "pitch_hz": np.array(np.median([each.pitch_hz for each in takes])),
        "clarity": np.array(np.mean([each.clarity for each in takes])),
    }


def quality_measures(take: Take, conditions: Conditions, enrolled: Part, distortion: float) -> Measures:
    """Non-targets score higher in noise that both sides share, and among children and learners.

    Noise that is loud and yet causes little `distortion` lies in a few tones, which a voiceprint learns.
    """
    noise = max(0, 1 - take.quality.snr_db / _CLEAN_DB)
    return {
        "noise": noise,
        "tonal noise": max(0, noise - distortion / 2),
        "shared noise": float(np.minimum(conditions.masking, enrolled["masking"]).mean()),
        "shortness": 1 / max(conditions.speech_s, 1),
        "short enrolment": float(1 / np.sqrt(enrolled["speech_s"])),
        "clarity": conditions.clarity,
        "enrolled clarity": min(float(enrolled["clarity"]), _CLEAR),
        "high pitch": float(np.log(max(float(enrolled["pitch_hz"]) / _HIGH_HZ, 1))),
    }
