"""The universal background models and cohorts of the voice scorers. They need the networks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sayso.acoustic.alignment import align, decode
from sayso.acoustic.channels import CHANNELS, Channel
from sayso.acoustic.excerpt import Excerpt, excerpt_of
from sayso.acoustic.hearing import hear
from sayso.arrays import RATE, Floats
from sayso.audio.sites import KINDS, draw_site
from sayso.evaluation.recording import by_speaker
from sayso.features.cepstra import voice_cepstra, vowel_cepstra
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.hmm.topology import Topology
from sayso.hmm.ubm import UBM, statistics_of
from sayso.models.embedding import embedding_and_distortion
from sayso.models.network import Network
from sayso.progress import Progress
from sayso.scorers.embedding import Cohort
from sayso.scorers.phonemes import utterances
from sayso.text.lexicon import pronounce_if_known
from sayso.text.phonemes import UNITS
from sayso.training.clips import Clip
from sayso.training.universal import TIED_GAUSSIANS, balanced, pool, refine

_LEAST_S, _SECONDS_EACH, _LONGEST_S = 11.0, 14.0, 20.0  # of a speaker
_MOST_SPEAKERS, _SITES_EACH = 640, 2
_VOWEL_GAUSSIANS = 256
_COHORT = {"wide": 320, "narrow": 224}  # of each UBM; the embeddings' cohort has everyone at every site
_HMM_SPEAKERS = 240


@dataclass(frozen=True, eq=False)
class _Rendition:
    """One speaker, as recorded or at one site, through one channel."""

    number: int  # among the speaker's renditions, of which the first is as recorded
    speech: Floats
    vowels: Floats
    spoken: Sequence[Utterance]  # empty without a text
    embedding: Floats


def _speakers(clips: Sequence[Clip], rng: np.random.Generator) -> list[Clip]:
    """One clip of each speaker who has enough speech."""
    joined = []
    for name, own in by_speaker(balanced(clips, _SECONDS_EACH)).items():
        samples = np.concatenate([each.samples for each in own])
        known = all(pronounce_if_known(each.text) for each in own) and len(samples) <= _LONGEST_S * RATE
        if len(samples) >= _LEAST_S * RATE:
            text = " ".join(each.text for each in own) if known else ""
            joined.append(Clip(name, text, samples[: int(_LONGEST_S * RATE)]))
    return [joined[at] for at in rng.permutation(len(joined))[:_MOST_SPEAKERS]]


def _excerpts(clip: Clip, network: Network, rng: np.random.Generator) -> Iterator[list[Excerpt]]:
    """As recorded and then at random sites, each through every channel."""
    words = pronounce_if_known(clip.text)
    for kind in (None, *rng.choice(list(KINDS), _SITES_EACH)):
        take = hear(network, draw_site(kind, rng)(clip.samples, rng) if kind else clip.samples)
        if take.quality.speech_s > 3:
            alignment = align(decode(take), words) if words else None
            yield [excerpt_of(take, channel, alignment) for channel in CHANNELS]
        elif not kind:
            return


def _phoneme_models(shared: Mixtures, spoken: Sequence[Utterance]) -> PhonemeModels:
    flat = replace(shared, weights=np.tile(shared.weights, (len(UNITS) * STATES, 1)))
    start = PhonemeModels(flat, Topology(np.full((len(UNITS), STATES), 0.65)))
    return refine(start, spoken, "." * 8, lambda *_: None)


def _ubm(mixtures: Mixtures, frames: Sequence[Floats], size: int) -> UBM:
    chosen = np.random.default_rng(0).permutation(len(frames))[:size]
    return UBM.of(mixtures, np.array([statistics_of(mixtures, frames[at]).offsets() for at in chosen]))


def _write(heard: Sequence[_Rendition], channel: Channel, out: Path) -> None:
    """The Gaussians learn from as much speech as recorded as from speech at sites."""
    rng = np.random.default_rng(0)
    learnt = [each for each in heard if each.number <= 1]
    told = [each for each in learnt if each.spoken]
    spoken = [piece for at in rng.permutation(len(told))[:_HMM_SPEAKERS] for piece in told[at].spoken]
    phonemes = _phoneme_models(
        pool(np.concatenate([each.speech for each in learnt]), TIED_GAUSSIANS, rng), spoken
    )
    shares = phonemes.expect(spoken[::2]).statistics.counts.sum(axis=0, keepdims=True) + 1
    one_state = replace(phonemes.mixtures, weights=(shares / shares.sum()).astype(np.float32))
    vowel_pool = pool(np.concatenate([each.vowels for each in learnt]), _VOWEL_GAUSSIANS, rng)
    hmms = {"tied": phonemes.mixtures.weights, "stay": phonemes.topology.stay}
    files = {
        "phonemes": _ubm(one_state, [each.speech for each in heard], _COHORT[channel]).arrays() | hmms,
        "vowels": _ubm(vowel_pool, [each.vowels for each in heard], _COHORT[channel]).arrays(),
    }
    Cohort.of(np.array([each.embedding for each in heard])).save(out / f"cohort-{channel}.npz")
    for name, arrays in files.items():
        np.savez_compressed(out / f"ubm-{name}-{channel}.npz", allow_pickle=False, **arrays)


def train_ubms(clips: Sequence[Clip], out: Path, progress: Progress) -> None:
    """Read the networks from the folder `out`, and write the UBMs and the cohort there."""
    phoneme_network, voice_network = Network(out / "phonemes.onnx"), Network(out / "voice.onnx")
    rng = np.random.default_rng(0)
    speakers = _speakers(clips, rng)
    heard: dict[Channel, list[_Rendition]] = {channel: [] for channel in CHANNELS}
    for done, clip in enumerate(speakers, 1):
        first = len(heard["wide"])
        for each in (each for excerpts in _excerpts(clip, phoneme_network, rng) for each in excerpts):
            speech, vowels = (
                each.features(voice_cepstra, each.framed),
                each.features(vowel_cepstra, each.vowels),
            )
            vector, _ = embedding_and_distortion(voice_network, each.spoken_banks)
            spoken = utterances(each, speech) if each.words else []
            own = heard[each.channel]
            own.append(_Rendition(len(own) - first, speech, vowels, spoken, vector))
        progress("Listening to the background speakers", done, len(speakers))
    for done, channel in enumerate(CHANNELS, 1):
        _write(heard[channel], channel, out)
        progress("Training the backgrounds", done, len(CHANNELS))
