"""Matsui and Furui's experiments: speaker and text verification by each way to adapt phoneme models.

The paper registers 15 speakers. A larger corpus is dealt into panels of that size or less, each an
experiment of its own, and their trials are pooled. A recording must be accepted for its speaker and
words, and rejected for the rest of its panel and for other sentences.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Flags, Floats
from sayso.errors import InputError
from sayso.evaluation.claims import Claim, Claims
from sayso.evaluation.conditions import heard
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.experiments.phoneme_frequency import FrequencyGains, likelihood_moments
from sayso.evaluation.figures import SESSIONS
from sayso.evaluation.intervals import Bootstrap, Drawn
from sayso.evaluation.metrics import curve
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import LeftOut, Recording
from sayso.evaluation.results import Estimate
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.adaptation import adapt, steps
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.hmm.trellis import forward
from sayso.papers.matsui_furui import ALTERNATING, I_FIRST, ONLY_D
from sayso.papers.normalisation import log_evidence
from sayso.progress import Progress
from sayso.text.lexicon import pronounce, pronounce_if_known

PANEL = 15
CONTINUOUS, TIED, PDI = "continuous", "D^3", "D(ID)^2"  # Table 1: three D steps each
SERIES = tuple(dict.fromkeys((*ONLY_D, *I_FIRST, *ALTERNATING)))
SYSTEMS = (CONTINUOUS, *SERIES)

_RAW, _NORMALISED = 0, 1
_FINDINGS = {  # the system that the paper finds worse, then the better
    "Normalisation helps PDI": ((PDI, _RAW), (PDI, _NORMALISED)),
    "Tied mixtures beat continuous HMMs, normalised": ((CONTINUOUS, _NORMALISED), (TIED, _NORMALISED)),
    "PDI beats tied mixtures, raw": ((TIED, _RAW), (PDI, _RAW)),
    "PDI beats tied mixtures, normalised": ((TIED, _NORMALISED), (PDI, _NORMALISED)),
    "An I step before one D step helps, raw": (("D", _RAW), ("ID", _RAW)),
    "D(ID)^4 beats D^5, normalised": (("D^5", _NORMALISED), ("D(ID)^4", _NORMALISED)),
}


@dataclass(frozen=True)
class Errors:
    """Equal error rates by raw and by normalised likelihood."""

    raw: Estimate
    normalised: Estimate


@dataclass(frozen=True)
class PromptedResults:
    corpus: Corpus
    front_end: str
    errors: Mapping[str, Mapping[str, Errors]]  # by system, then by group, with one threshold for everyone
    own_thresholds: Mapping[str, Errors]  # by system, with the best threshold for each speaker
    frequency_gains: Mapping[str, Sequence[Estimate]]  # by group: Table 3's four parts, rarest first
    findings: Mapping[str, Estimate]  # the fall in equal error; the paper finds each above zero


@dataclass(frozen=True, eq=False)
class _Scored:
    test: Recording
    claims: Sequence[Claim]
    scores: Floats  # (claims, systems, 2): raw and normalised log likelihood per frame


def rerun(corpus: Corpus, front_end: str = "lpc", progress: Progress | None = None) -> PromptedResults:
    if front_end not in FRONT_ENDS:
        raise InputError(f"There is no front end {front_end!r}. Choose from {', '.join(FRONT_ENDS)}.")
    reason = "This experiment needs its transcript, with every word in the lexicon."
    corpus = corpus.without(
        LeftOut(each.path, reason, each.span)
        for each in corpus.recordings
        if not pronounce_if_known(each.text)
    )
    pool = Pool(len(corpus.recordings) + len(corpus.enrolment) + len(SYSTEMS), progress)
    claims, gains = Claims(corpus.tests, corpus.sexes), FrequencyGains(corpus)
    scored: list[_Scored] = []
    left_out: list[LeftOut] = []
    for names in _panels(corpus):
        panel = _Panel(front_end, claims, left_out)
        panel.enrol([take for name in names for take in corpus.enrolment[name]], pool)
        tests = [test for test in corpus.tests if test.speaker in panel.speakers]
        for each, moments in filter(None, pool.map("Scoring", panel.score, tests)):
            scored.append(each)
            gains.add(each.test, moments)
    corpus = corpus.without(sorted(left_out, key=lambda each: each.path))

    trials = _Trials(corpus, scored)
    drawn = dict(zip(SYSTEMS, pool.map("Counting", trials.errors, SYSTEMS), strict=True))
    return PromptedResults(
        corpus,
        front_end,
        {system: {group: _errors(pair) for group, pair in drawn[system].items()} for system in SYSTEMS},
        {system: _errors(trials.own_thresholds(system)) for system in (CONTINUOUS, TIED, PDI)},
        gains.by_group(),
        {
            finding: (drawn[worse]["all"][how] - drawn[better]["all"][better_how]).estimate()
            for finding, ((worse, how), (better, better_how)) in _FINDINGS.items()
        },
    )


def adapt_all(
    universal: PhonemeModels, utterances: Sequence[Utterance], series: Sequence[str]
) -> list[PhonemeModels]:
    """The models after each of the series. A prefix that several series share is computed once."""
    after = {"": universal}
    for spelled in map(steps, series):
        for count, step in enumerate(spelled):
            if spelled[: count + 1] not in after:
                after[spelled[: count + 1]] = adapt(after[spelled[:count]], utterances, step)
    return [after[steps(each)] for each in series]


def _panels(corpus: Corpus) -> Iterator[list[str]]:
    """The speakers, dealt into panels of about the same size and mix of sexes."""
    names = sorted(corpus.enrolment, key=corpus.sexes.__getitem__)
    count = -(-len(names) // PANEL)
    return (names[first::count] for first in range(count))


class _Panel:
    def __init__(self, front_end: str, claims: Claims, left_out: list[LeftOut]) -> None:
        self._analyse, self._claims, self._left_out = FRONT_ENDS[front_end], claims, left_out
        self._continuous, self._tied = (PhonemeModels.universal(front_end, k) for k in ("continuous", "tied"))
        self.speakers: dict[str, list[PhonemeModels]] = {}  # in the order of SYSTEMS

    def enrol(self, takes: Sequence[Recording], pool: Pool) -> None:
        spoken: dict[str, list[Utterance]] = {}
        for take, utterance in zip(takes, pool.map("Adapting", self._utterance, takes), strict=True):
            if utterance:
                spoken.setdefault(take.speaker, []).append(utterance)
        self.speakers = dict(zip(spoken, pool.map("Adapting", self._adapt, spoken.values()), strict=True))

    def score(self, test: Recording) -> tuple[_Scored, Floats] | None:
        """The scores of every claim by every system, and the target trial's moments for Table 3."""
        if not (utterance := self._utterance(test)):
            return None
        genuine, *wrong = self._claims.of(test)
        claims = [
            genuine,
            *(Claim(n, "impostor", genuine.prompt) for n in self.speakers if n != test.speaker),
        ]
        claims += [claim for claim in wrong if claim.kind == "replay"]
        prompts = {claim.prompt: pronounce(claim.prompt) for claim in claims}
        scores = np.empty((len(claims), len(SYSTEMS), 2))
        for column, system in enumerate(SYSTEMS):
            if column <= 1:  # adaptation leaves the transitions alone, so all tied systems share graphs
                universal = self._continuous if system == CONTINUOUS else self._tied
                graphs = {prompt: universal.graph(words) for prompt, words in prompts.items()}
            heard_by = {
                n: own[column].mixtures.emissions(utterance.frames) for n, own in self.speakers.items()
            }
            evidence = log_evidence([forward(universal.graph(None), each) for each in heard_by.values()])
            raw = np.array([forward(graphs[claim.prompt], heard_by[claim.claimed]) for claim in claims])
            scores[:, column] = np.column_stack([raw, raw - evidence]) / len(utterance.frames)
        own = self.speakers[test.speaker]
        moments = [likelihood_moments(own[SYSTEMS.index(system)], utterance) for system in (PDI, TIED)]
        return _Scored(test, claims, scores), np.array(moments)

    def _adapt(self, utterances: Sequence[Utterance]) -> list[PhonemeModels]:
        return [adapt(self._continuous, utterances, TIED), *adapt_all(self._tied, utterances, SERIES)]

    def _utterance(self, recording: Recording) -> Utterance | None:
        try:
            utterance = Utterance(
                self._analyse(heard(recording, "clean")), pronounce_if_known(recording.text)
            )
            if not (len(utterance.frames) and np.isfinite(self._continuous.log_likelihood(utterance))):
                raise InputError("It is too short to hold its words.")
        except InputError as error:
            self._left_out.append(LeftOut.because(recording.path, error, recording.span))
            return None
        return utterance


class _Trials:
    def __init__(self, corpus: Corpus, scored: Sequence[_Scored]) -> None:
        places = {name: place for place, name in enumerate(corpus.enrolment)}
        rows = [(each.test, claim) for each in scored for claim in each.claims]
        self._scores = np.concatenate([each.scores for each in scored])
        self._claimed = np.array([places[claim.claimed] for _, claim in rows])
        self._genuine = np.array([claim.kind == "genuine" for _, claim in rows])
        if self._genuine.all():
            raise InputError("The corpus gives no impostor and no other sentence to reject.")
        self._bootstrap = Bootstrap(np.array([places[test.speaker] for test, _ in rows]), self._claimed)
        sessions = np.array([corpus.session_of(test) for test, _ in rows])
        parts = {name: sessions == session for session, name in SESSIONS.items()}
        self._groups: dict[str, Flags] = {"all": np.ones(len(rows), bool)}
        self._groups |= {name: part for name, part in parts.items() if part.any() and not part.all()}

    def errors(self, system: str) -> dict[str, list[Drawn]]:
        return {
            name: [
                self._bootstrap.equal_error(scores, part & self._genuine, part & ~self._genuine)
                for scores in self._scores[:, SYSTEMS.index(system)].T
            ]
            for name, part in self._groups.items()
        }

    def own_thresholds(self, system: str) -> list[Drawn]:
        return list(map(self._own_thresholds, self._scores[:, SYSTEMS.index(system)].T))

    def _own_thresholds(self, scores: Floats) -> Drawn:
        errors = np.full(len(scores), np.nan)
        for speaker in np.unique(self._claimed):
            own = self._claimed == speaker
            right, wrong = own & self._genuine, own & ~self._genuine
            if right.any() and wrong.any():
                errors[right] = curve(scores[right], scores[wrong]).equal_error
        return self._bootstrap.mean(errors, np.isfinite(errors))


def _errors(pair: Sequence[Drawn]) -> Errors:
    return Errors(pair[_RAW].estimate(), pair[_NORMALISED].estimate())
