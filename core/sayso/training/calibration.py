"""Refitting the voice thresholds to a site's own recordings. The weights stay as shipped."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sayso.acoustic.channels import CHANNELS
from sayso.decision.calibration import Fusion, Scale, setting
from sayso.decision.site import SiteCalibration, no_lower
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.evaluation.bench import Bench
from sayso.evaluation.claims import Claims
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.pool import Pool
from sayso.progress import Progress
from sayso.training.fitting import scale_of
from sayso.training.trials import LEAST_TRIALS, Group, scored_claims

LEAST_SPEAKERS = 8
# With fewer than these, a rate of 1 in 1,000 cannot be measured, so thresholds may rise but not fall.
SPEAKERS_TO_LOWER, IMPOSTORS_TO_LOWER = 30, 10_000


def calibrate(corpus: Corpus, engine: Engine, progress: Progress) -> tuple[SiteCalibration, str]:
    """The site's thresholds, and what they do in words."""
    shipped = engine.at_site(None).calibration
    claims = Claims(corpus.tests, corpus.sexes)
    offered = sum(claim.kind in ("genuine", "impostor") for test in corpus.tests for claim in claims.of(test))
    _require_enough(len(corpus.enrolment), offered, "has")
    bench, pool = (
        Bench(engine, "clean", papers=False),
        Pool(len(corpus.enrolment) + len(corpus.tests), progress),
    )
    trials = Group(scored_claims(bench, corpus, pool, with_words=False))
    groups = {channel: voices for channel in CHANNELS if (voices := trials.voices(channel)).is_enough}
    most = max(len(trials.voices(channel).trials) for channel in CHANNELS)
    _require_enough(len(bench.voiceprints), most, "has, of usable speech,")
    scales, lines, may_fall = {}, [], False
    for channel, group in groups.items():
        hard = _hard_trials(group, corpus.sexes)
        for neural in sorted({False, engine.voice_model is not None}):
            old = shipped.voice[setting(channel, neural)]
            scale = scale_of([(hard or group).sample(list(old.weights))], (dict(old.weights), old.bias))
            if not hard:
                scale = no_lower(
                    replace(scale, looser=old.scale.looser, stricter=old.scale.stricter), old.scale
                )
            scales[setting(channel, neural)] = scale
            methods = "with CAM++" if neural else "built in"
            lines.append(f"{channel.title()} band, {methods}: {_change(old, scale, hard or group)}")
        may_fall |= bool(hard)
    if not may_fall:
        lines.append(
            f"A threshold can fall only with {SPEAKERS_TO_LOWER} speakers whose sex is given, "
            f"and {IMPOSTORS_TO_LOWER:,} impostor trials within a sex."
        )
    return SiteCalibration(scales, shipped.models), "\n".join(lines)


def _require_enough(speakers: int, trials: int, has: str) -> None:
    if speakers < LEAST_SPEAKERS or trials < LEAST_TRIALS:
        raise InputError(
            f"Calibrating needs {LEAST_SPEAKERS} speakers and {LEAST_TRIALS} trials, such as ten people "
            f"of one sex with three test recordings each. This corpus {has} "
            f"{speakers} speakers and {trials} trials."
        )


def _hard_trials(group: Group, sexes: Mapping[str, str]) -> Group | None:
    """The trials known to be within one sex, if they are enough to lower a threshold by."""
    hard = Group(
        [each for each in group.trials if sexes[each.test.speaker] == sexes[each.claim.claimed] != ""]
    )
    speakers, impostors = len({each.test.speaker for each in hard.trials}), int((~hard.targets).sum())
    return hard if speakers >= SPEAKERS_TO_LOWER and impostors >= IMPOSTORS_TO_LOWER else None


def _change(old: Fusion, new: Scale, group: Group) -> str:
    scores, target = np.array([old(trial.evidence.voice) for trial in group.trials]), group.targets
    before, after = old.scale.standard, new.standard
    change = f"stays at {after:.1f}" if after == before else f"goes from {before:.1f} to {after:.1f}"
    return (
        f"the standard threshold {change}. On these recordings it admits "
        f"{(scores[~target] >= after).mean():.2%} of {(~target).sum():,} impostors and turns away "
        f"{(scores[target] < after).mean():.1%} of {target.sum():,} genuine voices."
    )
