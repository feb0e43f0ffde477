"""Sorting the recordings offered for a person into those to keep and those to leave out, and saying why."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import numpy as np

from sayso.acoustic.repeats import repeated
from sayso.arrays import RATE, Floats
from sayso.decision.verdict import Reason
from sayso.engine import Audio, Engine
from sayso.errors import InputError
from sayso.features.mel import HOP, HOP_S
from sayso.pipeline import Analysis
from sayso.system.cores import in_parallel
from sayso.text.lexicon import pronounce
from sayso.vault.people import require_modest
from sayso.vault.refusals import DifferentVoice

type Takes = Iterable[tuple[Audio, str | None]]  # each with its words, if they are known

_LEAST_NEW_S = 0.7  # of speech in a take that repeats another
_LEAST_NEW_SHARE = 2 / 3  # of a take's speech; with less, its repeats are cut out
_MOST_OTHER_VOICE = 0.4  # of the speech; with more, it is not clear whose enrolment this is


class NoteKind(StrEnum):
    UNUSABLE = "unusable"  # left out: no speech, too noisy, clipped…
    UNKNOWN_WORDS = "unknown words"  # used without its text
    MISREAD = "misread"  # used without its text
    OTHER_VOICE = "other voice"  # left out
    REPEATED = "repeated"  # left out, or used in part: the same recording as another
    LITTLE_SPEECH = "little speech"  # enrolled, but more would help
    ALREADY_ENROLLED = "already enrolled"  # under another name


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    message: str  # whole sentences that name the file or the take's number
    take: int | None = None  # index into the takes offered
    left_out: bool = False


@dataclass(frozen=True)
class Offer:
    index: int
    label: str
    analysis: Analysis
    text: str | None
    speech_s: float = 0  # that no earlier take holds too

    def note(self, kind: NoteKind, message: str, left_out: bool = False) -> Note:
        return Note(kind, f"{self.label}: {message}", self.index, left_out)


def speech_s(offers: Iterable[Offer]) -> float:
    return sum(offer.speech_s for offer in offers)


def usable(
    engine: Engine, takes: Takes, needed_s: float, stored: Sequence[Floats] = ()
) -> tuple[list[Offer], list[Note]]:
    """The takes fit to use, and a note on each that was left out or lost its text.

    `stored` are the filter banks of the takes that the person already has.
    """
    pairs = list(takes) if isinstance(takes, Iterable) else [takes]
    if not pairs:
        raise InputError("Enrolment needs at least one recording.")
    if not all(map(_is_pair, pairs)):
        raise InputError("Give each take as a pair, (recording, text); the text may be None.")
    require_modest(len(pairs), 0)
    offers: list[Offer] = []
    notes: list[Note] = []
    labels = _labels([audio for audio, _ in pairs])
    for offer, note in in_parallel(lambda at: _review(engine, at, labels[at], *pairs[at]), range(len(pairs))):
        offers += [offer] if offer else []
        notes += [note] if note else []
        require_modest(len(pairs), sum(each.analysis.take.duration_s for each in offers))
    offers, repeats = _counted_once(engine, offers, stored) if offers else ([], [])
    if not offers or speech_s(offers) < needed_s:
        explaining = [note for note in notes if note.left_out] + repeats
        problem = (
            f"Enrolment needs {needed_s:.0f} s of speech, and these takes hold {speech_s(offers):.1f} s."
            if offers
            else "None of these recordings can be used."
        )
        raise InputError("\n".join([problem, *(note.message for note in explaining)]))
    return offers, notes + repeats


def in_one_voice(engine: Engine, offers: Sequence[Offer], needed_s: float) -> tuple[list[Offer], list[Note]]:
    """Without the takes that hold another voice. Raises DifferentVoice if those are too many."""
    odd = engine.odd_takes([offer.analysis for offer in offers])
    rest, others = [offer for at, offer in enumerate(offers) if at not in odd], [offers[at] for at in odd]
    if others and (speech_s(rest) < needed_s or speech_s(others) > _MOST_OTHER_VOICE * speech_s(offers)):
        if len(offers) == 1:
            raise DifferentVoice(f"{offers[0].label} sounds as if more than one person speaks in it.")
        labels = ", ".join(offer.label for offer in others)
        raise DifferentVoice(
            f"These recordings do not sound as if they are all of one person, and without {labels} "
            "there is too little speech."
        )
    message = "It holds another voice than the rest. It was left out."
    return rest, [offer.note(NoteKind.OTHER_VOICE, message, left_out=True) for offer in others]


def _is_pair(pair: object) -> bool:
    return isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], str | None)


def _labels(takes: Sequence[Audio]) -> list[str]:
    """A file goes by its name, or by its path where files in two folders share a name."""
    paths = {at: Path(each) for at, each in enumerate(takes) if isinstance(each, str | os.PathLike)}
    distinct = len({path.name for path in paths.values()}) == len(set(paths.values()))
    named = {at: path.name if distinct else str(path) for at, path in paths.items()}
    return [named.get(at, f"Take {at + 1}") for at in range(len(takes))]


def _review(
    engine: Engine, index: int, label: str, audio: Audio, text: str | None
) -> tuple[Offer | None, Note | None]:
    text, note = (text or "").strip() or None, None
    if text is not None:
        try:
            pronounce(text)
        except InputError as error:
            message = f"{label}: {error} The take was used without its text."
            text, note = None, Note(NoteKind.UNKNOWN_WORDS, message, index)
    offer = Offer(index, label, engine.analyse(audio, text), text)
    review = engine.review(offer.analysis, text)
    if review.problem is None:
        return offer, note
    if review.problem in (Reason.WRONG_WORDS, Reason.UNFINISHED):
        note = offer.note(
            NoteKind.MISREAD, "The words heard do not match the text. The take was used without its text."
        )
        return replace(offer, analysis=engine.analyse(offer.analysis), text=None), note
    return None, offer.note(
        NoteKind.UNUSABLE, f"{review.message} {review.advice} It was left out.", left_out=True
    )


def _counted_once(
    engine: Engine, offers: Sequence[Offer], stored: Sequence[Floats]
) -> tuple[list[Offer], list[Note]]:
    repeats = repeated([*stored, *(offer.analysis.take.banks for offer in offers)])[len(stored) :]
    kept, notes = [], []
    for offer, flags in zip(offers, repeats, strict=True):
        take = offer.analysis.take
        new_s = np.count_nonzero(take.speech & ~flags) * HOP_S
        if new_s < _LEAST_NEW_S:
            message = "It is the same recording as another take. It was left out."
            notes.append(offer.note(NoteKind.REPEATED, message, left_out=True))
        elif new_s < _LEAST_NEW_SHARE * take.quality.speech_s:
            once = take.samples[: len(flags) * HOP][~flags.repeat(HOP)]
            kept.append(replace(offer, analysis=engine.analyse((once, RATE)), text=None, speech_s=new_s))
            notes.append(
                offer.note(NoteKind.REPEATED, "Much of it is a repeated recording, which was used once.")
            )
        else:
            kept.append(replace(offer, speech_s=new_s))
    return kept, notes
