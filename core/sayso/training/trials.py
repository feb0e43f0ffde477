"""The measures of target and non-target claims on a corpus, which a calibration is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso import pipeline
from sayso.acoustic.channels import Channel
from sayso.arrays import Flags
from sayso.checks.registry import problem_with
from sayso.decision.fusion import Evidence
from sayso.evaluation.bench import Bench, Harvest
from sayso.evaluation.claims import Claim, Claims
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import Recording
from sayso.training.fitting import Sample, table

LEAST_TRIALS = 300  # in a group


@dataclass(frozen=True, eq=False)
class ScoredClaim:
    test: Recording
    claim: Claim
    evidence: Evidence


@dataclass(frozen=True, eq=False)
class Group:
    """Trials under one kind of conditions."""

    trials: Sequence[ScoredClaim]
    weight: float = 1  # as in a Sample
    allowance: float = 0.5

    def voices(self, channel: Channel) -> Group:
        """Its genuine and impostor trials through one channel."""
        voices = (each for each in self.trials if each.claim.kind in ("genuine", "impostor"))
        return replace(self, trials=[each for each in voices if each.evidence.channel == channel])

    @property
    def targets(self) -> Flags:
        return np.array([each.claim.kind == "genuine" for each in self.trials], bool)

    @property
    def is_enough(self) -> bool:
        return len(self.trials) >= LEAST_TRIALS and 0 < int(self.targets.sum()) < len(self.trials)

    def sample(self, names: Sequence[str]) -> Sample:
        values = table([each.evidence.voice for each in self.trials], names)
        return Sample(values, self.targets, self.weight, self.allowance)


def scored_claims(bench: Bench, corpus: Corpus, pool: Pool, with_words: bool = True) -> list[ScoredClaim]:
    """Every claim that an evaluation makes and that can be judged. Whoever `bench` has enrolled stays so."""
    waiting = [own for name, own in corpus.enrolment.items() if name not in bench.voiceprints]
    list(pool.map("Enrolling", bench.enrol, waiting))
    tests = [test for test in corpus.tests if test.speaker in bench.voiceprints]
    claims = Claims(tests, {name: sex for name, sex in corpus.sexes.items() if name in bench.voiceprints})

    def score(test: Recording) -> Sequence[ScoredClaim]:
        own = [claim for claim in claims.of(test) if with_words or claim.kind in ("genuine", "impostor")]
        analyses = bench.analyses(test, own, Harvest())
        if not analyses or problem_with(analyses[0]):
            return []
        return [
            ScoredClaim(
                test,
                claim,
                replace(pipeline.score(analysis, bench.voiceprints[claim.claimed]), by_frame=None),
            )
            for claim, analysis in zip(own, analyses, strict=True)
        ]

    return [each for scored in pool.map("Scoring", score, tests) for each in scored]
