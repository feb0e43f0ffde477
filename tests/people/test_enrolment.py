import numpy as np
import pytest

from sayso import Recognizer
from sayso.arrays import RATE
from sayso.audio import degrade
from sayso.errors import InputError
from sayso.people.enrolment import NoteKind
from sayso.vault.people import MAX_TAKES
from sayso.vault.refusals import DifferentVoice, NameTaken
from tests.support.vaults import (
    OTHER_SENTENCE,
    SCRIPT,
    SENTENCE,
    enrolment_of,
    remembering_engine,
    said,
    script_of,
)

SILENCE = np.zeros(3 * RATE, np.float32), RATE


@pytest.fixture
def recognizer():
    with Recognizer.throwaway(engine=remembering_engine()) as recognizer:
        yield recognizer


@pytest.fixture
def ada(recognizer):
    enrolment = recognizer.enroll("Ada", script_of("Ada"), consent=True)
    assert (enrolment.takes_used, enrolment.notes) == (len(SCRIPT), ())
    return enrolment.person


def notes(enrolment):
    return [(note.kind, note.take, note.left_out) for note in enrolment.notes]


def accepts(recognizer, speaker):
    return bool(recognizer.verify("Ada", said(SENTENCE, speaker), SENTENCE))


@pytest.mark.parametrize("consent", [False, None, "no"])
def test_nobody_is_enrolled_without_consent(recognizer, consent):
    with pytest.raises(InputError, match="consent"):
        recognizer.enroll("Ada", script_of("Ada"), consent=consent)
    assert recognizer.people() == []


@pytest.mark.parametrize(
    ("takes", "complaint"),
    [
        ([], "at least one"),
        (["take.wav"], "as a pair"),
        ([SILENCE], "as a pair"),
        ([("missing.wav", None)], "missing.wav"),
        ([(SILENCE, SENTENCE)] * 2, "(?s)None of these.*Take 2"),
        ([("never read.wav", None)] * (MAX_TAKES + 1), f"at most {MAX_TAKES} takes"),
    ],
)
def test_a_refusal_names_its_cause(recognizer, takes, complaint):
    with pytest.raises(InputError, match=complaint):
        recognizer.enroll("Ada", takes, consent=True)
    assert recognizer.people() == []


def test_one_sentence_is_too_little(recognizer):
    with pytest.raises(InputError, match=r"needs \d+ s of speech"):
        recognizer.enroll("Ada", script_of("Ada")[:1], consent=True)


def test_recordings_without_any_text_will_do(recognizer):
    recognizer.enroll("Ada", ((audio, None) for audio, _ in script_of("Ada")), consent=True)
    assert (accepts(recognizer, "Ada"), accepts(recognizer, "Bob")) == (True, False)
    assert recognizer.person("Ada").phonemes == frozenset()


def test_doubtful_takes_are_left_out_or_lose_their_text(recognizer):
    doubtful = [
        (SILENCE, None),
        (said(OTHER_SENTENCE, "Ada"), "Our neighbor washed xqzzy cups"),
        (said(OTHER_SENTENCE, "Ada"), SENTENCE),
        (said(SENTENCE, "Bob"), SENTENCE),
    ]
    enrolment = recognizer.enroll("Ada", doubtful + script_of("Ada"), consent=True)

    assert notes(enrolment) == [
        (NoteKind.UNUSABLE, 0, True),
        (NoteKind.UNKNOWN_WORDS, 1, False),
        (NoteKind.MISREAD, 2, False),
        (NoteKind.OTHER_VOICE, 3, True),
    ]
    assert "xqzzy" in enrolment.notes[1].message
    assert [take.text for take in recognizer.person("Ada").takes] == [None, None, *SCRIPT]
    assert not accepts(recognizer, "Bob")


def test_a_take_in_which_two_speak_at_once_is_left_out(recognizer):
    (hers, rate), (his, _) = said(SENTENCE, "Ada"), said(OTHER_SENTENCE, "Bob")
    both = degrade.mixed(hers, np.resize(his, len(hers)), 3)
    enrolment = recognizer.enroll("Ada", [((both, rate), None), *script_of("Ada")], consent=True)

    assert notes(enrolment) == [(NoteKind.UNUSABLE, 0, True)]
    assert "Another voice seems to be speaking" in enrolment.notes[0].message


def test_another_voice_cannot_make_up_a_short_enrolment(recognizer):
    takes = [*script_of("Ada")[:2], (said(" ".join(SCRIPT[2:4]), "Bob"), None)]
    with pytest.raises(DifferentVoice, match="without Take 3"):
        recognizer.enroll("Ada", takes, consent=True)
    assert recognizer.people() == []


def test_an_enrolled_person_is_neither_replaced_nor_given_another_voice(recognizer, ada):
    before = enrolment_of(recognizer, "Ada")
    with pytest.raises(NameTaken):
        recognizer.enroll(" ADA", script_of("Bob"), consent=True)
    with pytest.raises(DifferentVoice):
        recognizer.enroll("Ada", script_of("Bob")[:2], add=True)
    assert enrolment_of(recognizer, "Ada") == before


def test_a_strangers_take_cannot_hide_among_added_ones(recognizer, ada):
    takes = [(said(OTHER_SENTENCE, speaker), OTHER_SENTENCE) for speaker in ("Ada", "Bob")]
    enrolment = recognizer.enroll("Ada", takes, add=True)
    assert notes(enrolment) == [(NoteKind.OTHER_VOICE, 1, True)]
    assert len(enrolment.person.take_ids) == len(SCRIPT) + 1


def test_a_take_added_on_trust_can_be_dropped_without_a_trace(recognizer, ada):
    def score():
        return recognizer.score("Ada", said(SENTENCE, "Bob"), SENTENCE).voice.value

    before = score()
    added = recognizer.enroll("Ada", script_of("Bob")[:1], add=True, trust_voice=True)
    assert score() > before
    assert recognizer.drop_take("Ada", added.person.take_ids[-1]) == ada
    assert score() == before


def test_one_voice_under_two_names_is_pointed_out(recognizer, ada):
    (note,) = recognizer.enroll("Countess", script_of("Ada"), consent=True).notes
    assert (note.kind, "Ada" in note.message) == (NoteKind.ALREADY_ENROLLED, True)
