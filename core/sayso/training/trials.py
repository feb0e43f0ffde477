"""The measures of target and non-target claims on a corpus, which a calibration is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sayso import pipeline
from sayso.checks.registry import problem_with
from sayso.decision.fusion import Evidence
from sayso.evaluation.bench import Bench, Harvest
from sayso.evaluation.claims import Claim, Claims
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import Recording


@dataclass(frozen=True, eq=False)
class ScoredClaim:
    test: Recording
    claim: Claim
    evidence: Evidence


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
