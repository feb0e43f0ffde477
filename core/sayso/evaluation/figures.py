"""From the scores of every trial to error rates with intervals, overall and by sex and session."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Flags, Floats, Ints
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.intervals import Bootstrap, Drawn
from sayso.evaluation.metrics import surprise_bits
from sayso.evaluation.results import AblationStep, DecisionFigures, Estimate, SpeakerErrors, VoiceFigures
from sayso.evaluation.scores import FUSED, KINDS, LEVELS, WORDS, Kind, Scores

SEXES = {"f": "female", "m": "male"}
SESSIONS = {"same": "same session", "other": "other session"}


@dataclass(frozen=True, eq=False)
class _Group:
    genuine: Flags
    nontarget: Flags  # the trials of every other kind that they are set against


class Figures:
    def __init__(self, corpus: Corpus, scores: Scores) -> None:
        self._scores = scores
        self._bootstrap = Bootstrap(scores.speaking, scores.claimed)
        self._impostor = scores.of_kind("impostor")
        genuine, sex_of = scores.of_kind("genuine"), corpus.sexes
        sexes = np.array([sex_of[test.speaker] for test in scores.tests])[scores.test]
        sessions = np.array([corpus.session_of(test) for test in scores.tests])[scores.test]
        parts = {name: _Group(genuine & (sexes == s), ~genuine & (sexes == s)) for s, name in SEXES.items()}
        # An impostor shares no session with anyone, so both sessions meet all of them.
        parts |= {name: _Group(genuine & (sessions == s), ~genuine) for s, name in SESSIONS.items()}
        self._groups = {"all": _Group(genuine, ~genuine)} | {
            name: part for name, part in parts.items() if 0 < part.genuine.sum() < genuine.sum()
        }

    def voice(self, method: str) -> list[VoiceFigures]:
        scores, bootstrap = self._scores, self._bootstrap
        measure = scores.measures[method]
        named = scores.named(method)[scores.test] == scores.claimed
        passed = {level: measure.passed(level) for level in LEVELS}
        bits = surprise_bits(np.where(self._impostor, -measure.log_ratios, measure.log_ratios))
        figures = []
        for name, group in self._groups.items():
            target, nontarget = group.genuine, group.nontarget & self._impostor
            equal_error, min_dcf = bootstrap.detection(measure.values, target, nontarget)
            cllr = Drawn.midway(bootstrap.mean(bits, target), bootstrap.mean(bits, nontarget))
            figures.append(
                VoiceFigures(
                    method,
                    name,
                    genuine=int(target.sum()),
                    impostor=int(nontarget.sum()),
                    equal_error=equal_error.estimate(),
                    min_dcf=min_dcf.estimate(),
                    cllr=cllr.estimate(),
                    identified=self._share(named, target),
                    false_accepts={level: self._share(passed[level], nontarget) for level in LEVELS},
                    false_rejects={level: self._share(~passed[level], target) for level in LEVELS},
                )
            )
        return figures

    def decisions(self) -> Iterator[DecisionFigures]:
        scores = self._scores
        for level in LEVELS:
            accepted = scores.ended("accept", level)
            for name, group in self._groups.items():
                nontarget = {kind: group.nontarget & scores.of_kind(kind) for kind in KINDS}
                yield DecisionFigures(
                    level,
                    name,
                    not_accepted=self._share(~accepted, group.genuine),
                    retried=self._share(scores.ended("retry", level), group.genuine),
                    accepted={
                        kind: self._share(accepted, rows) for kind, rows in nontarget.items() if rows.any()
                    },
                )

    def speakers(self) -> list[SpeakerErrors]:
        scores = self._scores
        genuine, accepted = scores.of_kind("genuine"), scores.ended("accept", "standard")
        misnamed = scores.named(FUSED)[scores.test] != scores.claimed
        mistakes = scores.confusion()
        np.fill_diagonal(mistakes, 0)

        def counts(who: Ints, chosen: Flags, erred: Flags) -> list[tuple[int, int]]:
            both = (
                np.bincount(who[rows], minlength=len(mistakes)).tolist() for rows in (chosen & erred, chosen)
            )
            return list(zip(*both, strict=True))

        found = map(
            SpeakerErrors,
            scores.speakers,
            counts(scores.speaking, genuine, ~accepted),
            counts(scores.claimed, self._impostor, accepted),
            counts(scores.speaking, self._impostor, accepted),
            counts(scores.speaking, genuine, misnamed),
            [scores.speakers[row.argmax()] if row.any() else "" for row in mistakes],
            strict=True,
        )
        return sorted(found, key=lambda e: -(e.not_accepted[0] + e.impersonated[0] + e.impersonating[0]))

    def words(self) -> dict[Kind, Estimate]:
        scores = self._scores
        if WORDS not in scores.measures:
            return {}
        values, target = scores.measures[WORDS].values, scores.rows(WORDS, "genuine")
        kinds: tuple[Kind, ...] = ("replay", "one-word")
        return {
            kind: self._bootstrap.equal_error(values, target, nontarget).estimate()
            for kind in kinds
            if (nontarget := scores.of_kind(kind)).any()
        }

    def steps(self, method: str, systems: Mapping[str, Floats]) -> Iterator[AblationStep]:
        """`systems` holds each one's score of every trial, in order from the published to Sayso's own."""
        before = None
        for change, values in systems.items():
            errors = {
                name: self._bootstrap.equal_error(values, group.genuine, group.nontarget & self._impostor)
                for name, group in self._groups.items()
                if name not in SEXES.values()
            }
            gain = (before - errors["all"]).estimate() if before else None
            yield AblationStep(
                method, change, {name: error.estimate() for name, error in errors.items()}, gain
            )
            before = errors["all"]

    def _share(self, flags: Flags, chosen: Flags) -> Estimate:
        return self._bootstrap.share(flags, chosen).estimate()
