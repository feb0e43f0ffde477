"""Enrols a corpus's speakers and judges its tests by the code that judges a live attempt."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from sayso.acoustic.take import Take
from sayso.arrays import Floats
from sayso.audio.sites import Site
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.evaluation.claims import Claim
from sayso.evaluation.columns import Judged
from sayso.evaluation.conditions import heard
from sayso.evaluation.departures import Departures
from sayso.evaluation.recording import LeftOut, Recording
from sayso.evaluation.spotting import Tally, read_phones, tally
from sayso.papers.spotter import Spotter
from sayso.people.enrolment import trial_enrolment
from sayso.pipeline import Analysis
from sayso.scorers.voiceprint import Voiceprint
from sayso.text.lexicon import pronounce_if_known

SPOTTERS = ("Sayso's network", "the published HMMs")


@dataclass
class Harvest:
    """What one piece of work adds to an evaluation. It holds no sound and no features."""

    left_out: list[LeftOut] = field(default_factory=list)
    tallies: list[tuple[Tally, ...]] = field(default_factory=list)  # one for each of SPOTTERS
    judged: Judged | None = None
    departures: dict[str, Floats] = field(default_factory=dict)  # see `Departures.scores`


class Bench:
    """Threads may share one. Each recording is read and heard once."""

    def __init__(self, engine: Engine, condition: str, papers: bool, site: str | Site | None = None) -> None:
        self._engine, self._condition, self._site = engine, condition, site
        self.voiceprints: dict[str, Voiceprint] = {}
        self._departures = Departures() if papers else None

    def under(self, condition: str) -> Bench:
        """The same people, with their tests under another condition."""
        bench = copy(self)
        bench._condition = condition
        return bench

    def enrol(self, recordings: Sequence[Recording]) -> Harvest:
        """One speaker. If that fails, every recording is left out."""
        result, name = Harvest(), recordings[0].speaker
        takes = {
            each: self._engine.analyse(take, each.text if pronounce_if_known(each.text) else None)
            for each in recordings
            if (take := self._hear(each, "clean", result))
        }
        offered = list(takes)
        try:
            voiceprint, notes = trial_enrolment(self._engine, [(takes[each], each.text) for each in offered])
        except InputError as error:
            reason = f"{name} could not be enrolled. {' '.join(str(error).splitlines())}"
            result.left_out += [LeftOut(each.path, reason, each.span) for each in offered]
            return result
        refused = {
            offered[note.take]: note.message for note in notes if note.left_out and note.take is not None
        }
        result.left_out += [LeftOut(each.path, message, each.span) for each, message in refused.items()]
        self.voiceprints[name] = voiceprint
        if self._departures:
            self._departures.enrol(name, [takes[each] for each in offered if each not in refused])
        return result

    def judge(self, test: Recording, claims: Sequence[Claim]) -> Harvest:
        """Each claim as if that person alone were enrolled."""
        result = Harvest()
        if not (analyses := self.analyses(test, claims, result)):
            return result
        verdicts = [
            self._engine.verify_levels(analysis, claim.prompt or None, self.voiceprints[claim.claimed])
            for claim, analysis in zip(claims, analyses, strict=True)
        ]
        result.judged = Judged.of(test, claims, verdicts)
        if self._departures and verdicts[0]["standard"].voice:  # so that every system meets the same takes
            names = [claim.claimed for claim in claims if claim.kind in ("genuine", "impostor")]
            result.departures = self._departures.scores(analyses[0], names)
        return result

    def analyses(self, test: Recording, claims: Sequence[Claim], result: Harvest) -> list[Analysis]:
        """One for each claim, or none if the recording cannot be read. Claims of one text share theirs."""
        latest: Take | Analysis | None = self._hear(test, self._condition, result)
        analyses = []
        for claim in claims:
            if latest:
                analyses.append(latest := self._engine.analyse(latest, claim.prompt or None))
        return analyses

    def _hear(self, recording: Recording, condition: str, result: Harvest) -> Take | None:
        try:
            take = self._engine.hear(heard(recording, condition, self._site))
        except InputError as error:
            result.left_out.append(LeftOut.because(recording.path, error, recording.span))
            return None
        if recording.phones and condition == self._condition:
            try:
                phones = read_phones(recording.phones)
            except InputError as error:
                result.left_out.append(LeftOut.because(recording.phones, error))
            else:
                published = Spotter.shipped(telephone=condition == "phone").spot(take.samples)
                spotted = take.vowels, published
                result.tallies.append(tuple(tally(recording.speaker, phones, each) for each in spotted))
        return take
