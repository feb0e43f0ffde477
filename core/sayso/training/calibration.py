"""Refitting the cohort and the voice thresholds to a site's own recordings. The weights stay as shipped."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sayso.acoustic.channels import CHANNELS
from sayso.audio.files import read
from sayso.decision.calibration import Fusion, setting
from sayso.decision.weighing import Scales
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.models import shipped
from sayso.progress import Progress
from sayso.system.settings import private_file
from sayso.training.fitting import fused, genuine
from sayso.training.fusion import through
from sayso.training.trials import Enrolment, Trial, enrol_all, voice_trials

LEAST_SPEAKERS = 8
# With fewer than these, a rate of 1 in 1,000 cannot be measured, so thresholds may rise but not fall.
SPEAKERS_TO_LOWER, IMPOSTORS_TO_LOWER = 30, 10_000


def calibrate(
    enrolment: Enrolment,
    tests: Sequence[tuple[Path, str]],
    sexes: Mapping[str, str],
    voice_model: Path | None,
    out: Path,
    progress: Progress,
) -> str:
    """Write a calibration to `out` and say what it does. `tests` are (recording, speaker)."""
    engine = Engine(voice_model)
    voiceprints = enrol_all(engine, enrolment, progress)
    if len(voiceprints) < LEAST_SPEAKERS:
        raise InputError(
            f"Calibrating needs {LEAST_SPEAKERS} speakers with enough speech to enrol; "
            f"this corpus has {len(voiceprints)}."
        )
    cohort = {
        str(channel): [
            v.views[channel].embeddings[0].astype(float).round(4).tolist()
            for v in voiceprints.values()
            if channel in v.views
        ]
        for channel in CHANNELS
    }
    before = replace(engine.scales.calibration, cohort=cohort, models=shipped.fingerprint())
    scales = Scales(before)
    trials: list[Trial] = []
    for done, (path, speaker) in enumerate(tests, 1):
        claims = {name: own for name, own in voiceprints.items() if sexes.get(name) == sexes.get(speaker)}
        trials += voice_trials(engine, engine.hear(read(path)), speaker, None, claims, scales)
        progress("Scoring", done, len(tests))
    voice, lines = dict(before.voice), [f"Added {len(voiceprints)} speakers to the cohort."]
    for channel in CHANNELS:
        for group in through([trials], channel):
            for neural in sorted({False, voice_model is not None}):
                key, methods = setting(channel, neural), "with CAM++" if neural else "built in"
                voice[key] = _refitted(before.voice[key], group)
                lines.append(
                    f"{channel.title()} band, {methods}: {_change(before.voice[key], voice[key], group)}"
                )
    if len(lines) == 1:
        raise InputError(
            f"The corpus gives only {len(trials)} trials, which is too few to set a threshold by."
        )
    if not _enough_to_lower(trials):
        lines.append(
            f"A threshold can fall only with {SPEAKERS_TO_LOWER} speakers "
            f"and {IMPOSTORS_TO_LOWER:,} impostor trials."
        )
    with private_file(out) as file:  # the cohort is made of voices
        file.write(replace(before, voice=voice).text().encode())
    return "\n".join(lines)


def _enough_to_lower(trials: Sequence[Trial]) -> bool:
    speakers, impostors = len({trial.speaker for trial in trials}), int((~genuine(trials)).sum())
    return speakers >= SPEAKERS_TO_LOWER and impostors >= IMPOSTORS_TO_LOWER


def _refitted(old: Fusion, trials: Sequence[Trial]) -> Fusion:
    scale = fused([trials], dict(old.weights), old.bias).scale
    if not _enough_to_lower(trials):
        standard = max(scale.standard, old.scale.standard)
        scale = replace(old.scale, target=scale.target, nontarget=scale.nontarget, standard=standard)
    return replace(old, scale=scale)


def _change(old: Fusion, new: Fusion, trials: Sequence[Trial]) -> str:
    scores, right = np.array([old(trial.measures) for trial in trials]), genuine(trials)
    before, after = (fusion.scale.standard for fusion in (old, new))
    change = f"stays at {after:.1f}" if after == before else f"goes from {before:.1f} to {after:.1f}"
    return (
        f"the standard threshold {change}. On these recordings it admits "
        f"{(scores[~right] >= after).mean():.2%} of {(~right).sum():,} impostors and turns away "
        f"{(scores[right] < after).mean():.1%} of {right.sum():,} genuine voices."
    )
