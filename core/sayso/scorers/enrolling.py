"""From a person's takes to their voiceprint."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from sayso.acoustic.alignment import Reading
from sayso.acoustic.channels import Channel, banks_elsewhere, channel_of
from sayso.hmm.adaptation import Priors, adapt
from sayso.hmm.phoneme_models import Utterance
from sayso.hmm.ubm import RELEVANCE
from sayso.models.embedding import unit
from sayso.scorers.accent import accent_of
from sayso.scorers.findings import Findings
from sayso.scorers.probe import Probe
from sayso.scorers.voice_models import shipped_backgrounds
from sayso.scorers.voiceprint import View, Voiceprint
from sayso.text.lexicon import pronounce

SERIES = "DID"
WEIGHT_RELEVANCE = 60.0  # frames
_LEAST_WIDE_S = 6.0
_WORDS_AT_A_TIME = 12  # a trellis grows with the square of a sentence's length


def utterances(probe: Probe, reading: Reading | None) -> Iterator[Utterance]:
    """The probe's frames, cut between words into pieces of a sentence's length."""
    if reading is None:
        yield from (
            Utterance(part, None) for part in np.array_split(probe.frames, 1 + len(probe.frames) // 999)
        )
        return
    places = reading.places[np.flatnonzero(probe.kept)]
    for first, after in pairwise([*range(0, len(reading.words), _WORDS_AT_A_TIME), len(reading.words)]):
        frames = probe.frames[(places >= 2 * first) & (places <= 2 * after)]
        yield Utterance(frames, reading.words[first:after])


def weighted(renditions: Sequence[Probe]) -> list[Probe]:
    """A take's own probe, repeated until it weighs as much as its degraded copies, and then those."""
    original, *copies = renditions
    return [original] * max(1, len(copies)) + copies


def view_of(takes: Sequence[tuple[Sequence[Probe], Reading | None]]) -> View:
    """Each take comes as its own probe, then its degraded copies."""
    backgrounds = shipped_backgrounds(takes[0][0][0].channel)
    heard = [(probe, reading) for probes, reading in takes for probe in weighted(probes)]
    times = len(heard) / len(takes)
    spoken = [utterance for probe, reading in heard for utterance in utterances(probe, reading)]
    own = adapt(backgrounds.phonemes, spoken, SERIES, Priors(RELEVANCE * times, WEIGHT_RELEVANCE * times))
    vowels = backgrounds.vowels.moments(np.concatenate([probe.vowel_frames for probe, _ in heard]))
    total = np.sum([probe.embeddings * np.float32(probe.speech.sum() ** 0.5) for probe, _ in heard], axis=0)
    masking = np.percentile([probes[0].masking for probes, _ in takes], 75, axis=0)
    return View(unit(total), own.mixtures.means, own.mixtures.weights, vowels.offsets(times), masking)


def voiceprint_of(takes: Sequence[tuple[Findings, str | None]]) -> Voiceprint:
    """Every take serves the narrow view. The wide one needs enough speech that was recorded wide."""
    read = [
        (findings, None if text is None else findings.reading(pronounce(text))) for findings, text in takes
    ]
    wide = [(findings, reading) for findings, reading in read if channel_of(findings.take) == "wide"]
    wide_s = sum(findings.take.quality.speech_s for findings, _ in wide)
    sources: dict[Channel, list[tuple[Findings, Reading | None]]] = {"narrow": read}
    if wide_s >= _LEAST_WIDE_S or len(wide) == len(read):
        sources["wide"] = wide
    views = {
        channel: view_of(
            [(renditions(own, channel, seed), reading) for seed, (own, reading) in enumerate(used)]
        )
        for channel, used in sources.items()
    }
    accent = accent_of(reading for _, reading in read if reading)
    return Voiceprint(views, accent, np.array([findings.colour for findings, _ in takes]))


def renditions(findings: Findings, channel: Channel, seed: int) -> list[Probe]:
    """The take's own probe, then its degraded copies."""
    probe = findings.probe(channel)
    return [probe, *map(probe.copy_with, banks_elsewhere(findings.take, channel, seed))]
