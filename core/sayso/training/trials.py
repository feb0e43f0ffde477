"""Measurements of right and wrong claims on a corpus, which calibration is fitted to."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from sayso.acoustic.channels import Channel, channel_of
from sayso.acoustic.take import Take
from sayso.arrays import Floats, Samples
from sayso.audio.files import read
from sayso.decision import measures
from sayso.decision.calibration import Measures
from sayso.decision.screening import OF_AN_ATTEMPT, OF_AN_ENROLMENT, problem_with
from sayso.decision.weighing import Scales
from sayso.engine import MIN_ENROLMENT_S, Engine
from sayso.progress import Progress
from sayso.scorers.voiceprint import Voiceprint
from sayso.text.lexicon import pronounce, pronounce_if_known, words

Enrolment: TypeAlias = Mapping[str, Sequence[tuple[Path, str | None]]]

_REPLAYS = 6  # other texts offered for each take


@dataclass(frozen=True)
class Trial:
    kind: str  # "genuine" or "impostor"
    speaker: str
    claimed: str
    channel: Channel
    measures: Measures


@dataclass(frozen=True)
class WordTrial:
    kind: str  # "genuine", "replay", "exchanged" or "skipped"
    speaker: str
    changed: int  # the index of the word that was exchanged or skipped
    each: Mapping[str, Floats]
    measures: Measures  # of the whole sentence


def enrol_all(
    engine: Engine, enrolment: Enrolment, progress: Progress, load: Callable[[Path], Samples] = read
) -> dict[str, Voiceprint]:
    """Everyone who has enough usable speech."""
    voiceprints = {}
    for done, (name, own) in enumerate(enrolment.items(), 1):
        takes = [(engine.hear(load(path)), text if pronounce_if_known(text) else None) for path, text in own]
        takes = [(take, text) for take, text in takes if not problem_with(take, OF_AN_ENROLMENT)]
        if sum(take.quality.speech_s for take, _ in takes) >= MIN_ENROLMENT_S:
            voiceprints[name] = engine.voiceprint(takes)
        progress("Enrolling", done, len(enrolment))
    return voiceprints


def voice_trials(
    engine: Engine,
    take: Take,
    speaker: str,
    text: str | None,
    claims: Mapping[str, Voiceprint],
    scales: Scales,
) -> Iterator[Trial]:
    if problem_with(take, OF_AN_ATTEMPT):
        return
    findings, said = engine.findings(take), pronounce_if_known(text)
    reading = findings.reading(said) if said else None
    for name, voiceprint in claims.items():
        channel = voiceprint.channel_for(channel_of(take))
        probe, view = findings.probe(channel, reading), voiceprint.views[channel]
        found = measures.of_voice(probe, take.quality, view, said, scales.cohort(channel, view.embeddings))
        yield Trial("genuine" if name == speaker else "impostor", speaker, name, channel, found)


def word_trials(
    engine: Engine,
    take: Take,
    speaker: str,
    text: str,
    accent: Floats,
    texts: Sequence[str],
    rng: random.Random,
) -> Iterator[WordTrial]:
    """The take against its own text, against that with one word changed, and against others of `texts`."""
    if problem_with(take, OF_AN_ATTEMPT):
        return
    said = list(words(text))
    others = [other for other in rng.sample(texts, min(40, len(texts))) if other != text]
    alike = sorted(others, key=lambda other: abs(len(other) - len(text)))[:_REPLAYS]
    claims = [("genuine", said, 0), *(("replay", list(words(other)), 0) for other in alike)]
    vocabulary = sorted({word for other in others for word in words(other) if len(word) > 3} - set(said))
    long = [at for at, word in enumerate(said) if len(word) > 3]
    for at in rng.sample(long, min(2, len(long))):
        swap = min(rng.sample(vocabulary, 8), key=lambda word: abs(len(word) - len(said[at])))
        claims.append(("exchanged", [*said[:at], swap, *said[at + 1 :]], at))
    at = rng.randrange(len(said) + 1)
    claims.append(("skipped", [*said[:at], rng.choice(vocabulary), *said[at:]], at))
    for kind, claim, at in claims:
        if reading := engine.findings(take).reading(pronounce(" ".join(claim))):
            each, whole = measures.of_words(reading, accent), measures.of_sentence(reading, accent)
            yield WordTrial(kind, speaker, at, each, whole)
