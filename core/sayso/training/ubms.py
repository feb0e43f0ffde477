"""The universal background models and the cohorts of the voice scorers. They need the networks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sayso.acoustic.alignment import align, decode
from sayso.acoustic.channels import CHANNELS, Channel
from sayso.acoustic.excerpt import Excerpt, excerpt_of
from sayso.acoustic.hearing import hear
from sayso.arrays import Floats
from sayso.features.cepstra import voice_cepstra, vowel_cepstra
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.hmm.topology import Topology
from sayso.hmm.ubm import UBM, statistics_of
from sayso.models.embedding import BUILT_IN_RANGE_DB, embedding, unit
from sayso.models.network import Network
from sayso.progress import Progress
from sayso.scorers.enrolling import copies_of
from sayso.scorers.phonemes import utterances
from sayso.text.phonemes import UNITS
from sayso.training.clips import Clip
from sayso.training.universal import TIED_GAUSSIANS, balanced, pool, refine, transcribed

_SECONDS_EACH = 14.0
_VOWEL_GAUSSIANS = 256
_COHORT = 128  # speakers of each UBM; the embeddings' cohort has them all
_HMM_UTTERANCES = 700


def _ubm(speakers: Sequence[Floats], copies: int, mixtures: Mixtures) -> UBM:
    chosen = np.unique(np.linspace(0, len(speakers) - 1, _COHORT, dtype=int))
    return UBM.of(
        mixtures, np.array([statistics_of(mixtures, speakers[at]).offsets(copies) for at in chosen])
    )


def _phoneme_models(shared: Mixtures, spoken: Sequence[Utterance]) -> PhonemeModels:
    flat = replace(shared, weights=np.tile(shared.weights, (len(UNITS) * STATES, 1)))
    start = PhonemeModels(flat, Topology(np.full((len(UNITS), STATES), 0.65)))
    return refine(start, spoken, "." * 8, lambda *_: None)


def _write(speakers: Sequence[Sequence[Excerpt]], copies: int, channel: Channel, out: Path) -> None:
    rng = np.random.default_rng(0)
    speech = [np.concatenate([each.features(voice_cepstra, each.framed) for each in own]) for own in speakers]
    vowels = [np.concatenate([each.features(vowel_cepstra, each.vowels) for each in own]) for own in speakers]
    everything = [each for own in speakers for each in own]
    chosen = (everything[at] for at in rng.permutation(len(everything))[:_HMM_UTTERANCES])
    spoken = [
        piece for each in chosen for piece in utterances(each, each.features(voice_cepstra, each.framed))
    ]
    phonemes = _phoneme_models(pool(np.concatenate(speech), TIED_GAUSSIANS, rng), spoken)
    shares = phonemes.expect(spoken).statistics.counts.sum(axis=0, keepdims=True) + 1
    one_state = replace(phonemes.mixtures, weights=(shares / shares.sum()).astype(np.float32))
    hmms = {"tied": phonemes.mixtures.weights, "stay": phonemes.topology.stay}
    vowel_ubm = _ubm(vowels, copies, pool(np.concatenate(vowels), _VOWEL_GAUSSIANS, rng))
    for name, arrays in (
        ("phonemes", _ubm(speech, copies, one_state).arrays() | hmms),
        ("vowels", vowel_ubm.arrays()),
    ):
        np.savez_compressed(out / f"ubm-{name}-{channel}.npz", allow_pickle=False, **arrays)


def train_ubms(clips: Sequence[Clip], out: Path, progress: Progress) -> None:
    """Read the networks from the folder `out`, and write the UBMs and the cohort there."""
    phoneme_network, voice_network = Network(out / "phonemes.onnx"), Network(out / "voice.onnx")
    words = dict(transcribed(clips))
    chosen, cohorts = balanced(words, _SECONDS_EACH), {}
    heard: dict[Channel, dict[str, list[Excerpt]]] = {channel: {} for channel in CHANNELS}
    for done, clip in enumerate(chosen, 1):
        take = hear(phoneme_network, clip.samples)
        if take.quality.speech_s > 0.5 and (alignment := align(decode(take), words[clip])):
            for channel in CHANNELS:
                copies = copies_of(take, excerpt := excerpt_of(take, channel, alignment), done)
                heard[channel].setdefault(clip.speaker, []).extend([excerpt] * max(1, len(copies)) + copies)
        progress("Listening to the background speakers", done, len(chosen))
    for done, channel in enumerate(CHANNELS, 1):
        speakers = list(heard[channel].values())
        _write(speakers, 4 if channel == "wide" else 1, channel, out)
        sums = [
            sum(embedding(voice_network, each.spoken_banks, BUILT_IN_RANGE_DB) for each in own)
            for own in speakers
        ]
        cohorts[channel] = unit(np.array(sums)).astype(np.float16)
        progress("Training the backgrounds", done, len(CHANNELS))
    np.savez_compressed(out / "cohort.npz", allow_pickle=False, **cohorts)
