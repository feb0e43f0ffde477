"""Judge a recording against the people in a vault. Nothing here is counted or written to the history."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from sayso.decision import rules
from sayso.decision.verdict import Level, Ranking, Reason, Verdict
from sayso.engine import Audio
from sayso.errors import InputError
from sayso.people.voiceprints import Voiceprints
from sayso.scorers.voiceprint import Gallery
from sayso.vault.people import People
from sayso.vault.records import Person
from sayso.vault.refusals import TakesRefused

# While voiceprints are being rebuilt, an acceptance waits for the claimed person's nearest neighbours.
NEIGHBOURS = 2
NEIGHBOURS_IF_NARROW = 8  # for one that the strict level would not give


class Judge:
    def __init__(self, people: People, voiceprints: Callable[[], Voiceprints]) -> None:
        """`voiceprints` gives those of the models now in use."""
        self._people, self.voiceprints = people, voiceprints

    def verify(
        self, person: Person, audio: Audio, text: str, level: Level, earlier: Verdict | None = None
    ) -> Verdict:
        voiceprints = self.voiceprints()
        engine = voiceprints.engine
        analysis = engine.analyse(audio, text)

        def among(gallery: Gallery) -> Verdict:
            now = self._people.again(person)  # a challenge may have outlived a renaming or a deletion
            return engine.verify(
                analysis, text, voiceprints.of(now), level, gallery.without(now.name), earlier
            )

        try:
            verdict = voiceprints.with_gallery(among)
        except TakesRefused:
            return rules.unjudged(Reason.ENROL_AGAIN, analysis.take.quality)
        if verdict and not voiceprints.complete():
            clear = engine.verify(analysis, text, voiceprints.of(person), "strict")
            voiceprints.build_neighbours(person, NEIGHBOURS if clear else NEIGHBOURS_IF_NARROW)
            return voiceprints.with_gallery(among)
        return verdict

    def verify_unknown(self, subject: str, audio: Audio, text: str, level: Level) -> Verdict:
        """For a name that is not enrolled: a wrong voice, after the same work on somebody's voiceprint."""
        voiceprints = self.voiceprints()
        analysis = voiceprints.engine.analyse(audio, text)
        verdict = voiceprints.with_gallery(
            lambda _: voiceprints.engine.verify(analysis, text, voiceprints.of(self.decoy(subject)), level)
        )
        if verdict.voice is None and verdict.outcome == "retry":
            return verdict
        wrong = rules.unjudged(Reason.WRONG_VOICE, analysis.take.quality)
        return replace(wrong, outcome="reject", words=verdict.words, heard=verdict.heard)

    def decoy(self, subject: str) -> Person:
        voiceprints = self.voiceprints()
        if not voiceprints.ready():
            voiceprints.refresh(cancelled=lambda: bool(voiceprints.ready()))
        ready = voiceprints.ready()
        if not ready:
            raise self._nobody()
        return ready[zlib.crc32(subject.encode()) % len(ready)]

    def identify(self, audio: Audio, text: str | None, level: Level) -> tuple[Ranking, Person | None]:
        voiceprints = self.voiceprints()
        analysis = voiceprints.engine.analyse(audio, text)

        def among(gallery: Gallery) -> tuple[Ranking, Person | None]:
            if not len(gallery):
                raise self._nobody()
            ranking = voiceprints.engine.identify(analysis, gallery, level, text)
            return ranking, None if ranking.name is None else self._people.named(ranking.name)

        self.require_everyone()
        return voiceprints.with_gallery(among)

    def require_everyone(self) -> None:
        """Rebuild every missing voiceprint: a speaker who was left out could be taken for somebody else."""
        voiceprints = self.voiceprints()
        if not voiceprints.complete():
            voiceprints.refresh()
        if not voiceprints.ready():
            raise self._nobody()

    def _nobody(self) -> InputError:
        if self.voiceprints().refused():
            return InputError("The present models cannot use anybody's stored takes. Add new ones.")
        return InputError("Nobody is enrolled yet.")
