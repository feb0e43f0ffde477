"""An enrolment in the making: the takes so far, and what is still wanted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from sayso.acoustic.take import Take
from sayso.decision.verdict import Reason
from sayso.people.enrolment import MIN_ENROLMENT_S
from sayso.pipeline import Analysis
from sayso.text.lexicon import phonemes_in
from sayso.text.prompts import enrolment_prompts
from sayso.vault.records import Profile

SENTENCES_FOR_NEW = 8
SENTENCES_TO_ADD = 3
BAD_TAKES_IN_A_ROW = 3  # then the room or the microphone needs attention
_AMPLE_S = 30.0  # of speech, which a few long recordings can hold


@dataclass(frozen=True, eq=False)
class DraftTake:
    analysis: Analysis
    text: str | None
    file_name: str | None = None  # None if it was read at the microphone

    @property
    def take(self) -> Take:
        return self.analysis.take

    @property
    def label(self) -> str:
        return self.file_name or self.text or ""


@dataclass
class Draft:
    name: str
    known: frozenset[str] | None = None  # the phonemes of earlier takes; None for a new person
    entries: list[DraftTake] = field(default_factory=list)
    earlier_s: float = 0.0  # of speech in the takes that are stored already
    odd: set[DraftTake] = field(default_factory=set)  # those that sound like another voice
    _sentence: str | None = None
    _replacing: DraftTake | None = None
    _bad_takes: int = 0

    @classmethod
    def adding_to(cls, profile: Profile, entries: Sequence[DraftTake] = ()) -> Draft:
        return cls(profile.person.name, profile.phonemes, list(entries), profile.person.speech_s)

    @property
    def adding(self) -> bool:
        return self.known is not None

    @property
    def wanted(self) -> int:
        """An enrolment that was saved early is led on to a whole one."""
        return max(SENTENCES_TO_ADD, math.ceil(SENTENCES_FOR_NEW * (1 - self.earlier_s / _AMPLE_S)))

    @property
    def speech_s(self) -> float:
        return sum(entry.take.quality.speech_s for entry in self.entries)

    @property
    def phonemes(self) -> frozenset[str]:
        return phonemes_in(entry.text for entry in self.entries if entry.text) | (self.known or frozenset())

    @property
    def can_save(self) -> bool:
        return bool(self.entries) and (self.adding or self.speech_s >= MIN_ENROLMENT_S)

    @property
    def progress(self) -> float:
        """From 0 to 1, which is reached when no more takes are asked for."""
        share = max(len(self.entries) / self.wanted, self.speech_s / _AMPLE_S)
        return min(share, 1.0 if self.can_save else 0.95)

    @property
    def complete(self) -> bool:
        return self.progress == 1 and self._replacing is None

    @property
    def caption(self) -> str:
        """Where the next take stands."""
        if self._replacing:
            return f"Take {self.entries.index(self._replacing) + 1} again"
        number = len(self.entries) + 1
        place = f"Sentence {number} of {self.wanted}" if number <= self.wanted else "One more sentence"
        return f"{place}, once more" if self._bad_takes else place

    def sentence(self) -> str:
        """What to read next. It stays the same until it has been read well or skipped."""
        self._sentence = self._sentence or enrolment_prompts(1, self.phonemes)[0]
        return self._sentence

    def skip_sentence(self) -> None:
        self._sentence, self._bad_takes = None, 0

    def refuse_read(self, problem: Reason) -> bool:
        """Count a bad take. True if the reader should simply be asked again."""
        self._bad_takes += 1
        go_on = problem != Reason.NO_SPEECH and self._bad_takes < BAD_TAKES_IN_A_ROW
        if not go_on:
            self._bad_takes = 0
        return go_on

    def redo(self, entry: DraftTake) -> None:
        """The next take that is read replaces this one, which is kept until then."""
        self._replacing = entry
        self._sentence = None if entry.file_name else entry.text

    def keep_old_take(self) -> None:
        if self._replacing:
            self._replacing = self._sentence = None

    def add_read(self, analysis: Analysis, text: str) -> None:
        if self._replacing:
            self.entries[self.entries.index(self._replacing)] = DraftTake(analysis, text)
        else:
            self.entries.append(DraftTake(analysis, text))
        self._replacing = self._sentence = None
        self._bad_takes = 0

    def drop(self, entry: DraftTake) -> None:
        self.keep_old_take()
        self.entries.remove(entry)
