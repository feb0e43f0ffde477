"""The background models and cohorts of the default voice methods. They need the two networks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from sayso.acoustic import hearing
from sayso.acoustic.alignment import Reading
from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.hmm.topology import Topology
from sayso.hmm.ubm import Background, in_steps
from sayso.models.embedding import BUILT_IN_RANGE_DB, embedding, unit
from sayso.models.network import Network
from sayso.progress import Progress
from sayso.scorers.enrolling import renditions, utterances, weighted
from sayso.scorers.findings import Findings
from sayso.scorers.probe import Probe
from sayso.scorers.voice_models import Backgrounds
from sayso.text.phonemes import UNITS
from sayso.training.recordings import Recording
from sayso.training.universal import TIED_GAUSSIANS, balanced, pool, refine, transcribed

_Speaker: TypeAlias = tuple[list[Probe], int]  # with how many times over each take was heard

_SECONDS_EACH = 14.0
_VOWEL_GAUSSIANS = 256
_COHORT = 128  # speakers in each background; the embeddings' cohort has them all
_HMM_UTTERANCES = 700


def _background(speakers: Sequence[tuple[Floats, float]], mixtures: Mixtures) -> Background:
    """`speakers` have their frames, and how many times over they were heard."""
    alone = Background(mixtures, np.empty(0, np.int8))
    chosen = np.unique(np.linspace(0, len(speakers) - 1, _COHORT, dtype=int))
    offsets = [alone.moments(speakers[at][0]).offsets(speakers[at][1]) for at in chosen]
    return Background(mixtures, in_steps(np.array(offsets)))


def _phoneme_models(shared: Mixtures, spoken: Sequence[Utterance]) -> PhonemeModels:
    flat = replace(shared, weights=np.tile(shared.weights, (len(UNITS) * STATES, 1)))
    start = PhonemeModels(flat, Topology(np.full((len(UNITS), STATES), 0.65)))
    return refine(start, spoken, "." * 8, lambda *_: None)


def _through(
    channel: Channel, takes: Sequence[tuple[str, Findings, Reading]]
) -> tuple[list[_Speaker], list[Utterance]]:
    """Each speaker's probes, and one rendition of every take with its words."""
    heard: dict[str, list[list[Probe]]] = {}
    spoken: list[Utterance] = []
    for seed, (speaker, findings, reading) in enumerate(takes):
        probes = weighted(renditions(findings, channel, seed))
        heard.setdefault(speaker, []).append(probes)
        spoken += utterances(probes[seed % len(probes)], reading)
    return [([probe for take in own for probe in take], len(own[0])) for own in heard.values()], spoken


def _backgrounds(
    speakers: Sequence[_Speaker], spoken: Sequence[Utterance], rng: np.random.Generator
) -> Backgrounds:
    speech = [(np.concatenate([p.frames for p in own]), times) for own, times in speakers]
    vowels = [(np.concatenate([p.vowel_frames for p in own]), times) for own, times in speakers]
    shared = pool(np.concatenate([frames for frames, _ in speech]), TIED_GAUSSIANS, rng)
    phonemes = _phoneme_models(shared, [spoken[at] for at in rng.permutation(len(spoken))[:_HMM_UTTERANCES]])
    shares = phonemes.expect(spoken[::4]).statistics.counts.sum(axis=0, keepdims=True) + 1
    one_state = replace(phonemes.mixtures, weights=(shares / shares.sum()).astype(np.float32))
    vowel_pool = pool(np.concatenate([frames for frames, _ in vowels]), _VOWEL_GAUSSIANS, rng)
    return Backgrounds(phonemes, _background(speech, one_state), _background(vowels, vowel_pool))


def _embedding(network: Network, probes: Sequence[Probe]) -> Floats:
    each = [embedding(network, probe.spoken_banks, BUILT_IN_RANGE_DB) for probe in dict.fromkeys(probes)]
    return unit(np.sum(each, axis=0))


def train_backgrounds(recordings: Sequence[Recording], out: Path, progress: Progress) -> None:
    """Read the networks from the folder `out`, and write the backgrounds and the cohort there."""
    phoneme_network, voice_network = Network(out / "phonemes.onnx"), Network(out / "voice.onnx")
    words = dict(transcribed(recordings))
    chosen, takes = balanced(words, _SECONDS_EACH), []
    for done, recording in enumerate(chosen, 1):
        findings = Findings(hearing.hear(phoneme_network, recording.samples), None)
        if findings.take.quality.speech_s > 0.5 and (reading := findings.reading(words[recording])):
            takes.append((recording.speaker, findings, reading))
        progress("Listening to the background speakers", done, len(chosen))

    rng, cohorts = np.random.default_rng(0), {}
    for done, channel in enumerate(CHANNELS, 1):
        speakers, spoken = _through(channel, takes)
        _backgrounds(speakers, spoken, rng).save(out / f"background-{channel}.npz")
        cohorts[channel] = np.array([_embedding(voice_network, own) for own, _ in speakers], np.float16)
        progress("Training the backgrounds", done, len(CHANNELS))
    np.savez_compressed(out / "cohort.npz", allow_pickle=False, **cohorts)
