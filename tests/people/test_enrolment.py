import numpy as np
import pytest
import soundfile

from sayso import Recognizer
from sayso.arrays import RATE
from sayso.audio import degrade, effects
from sayso.audio.files import read
from sayso.audio.sites import SITES
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.models.demo_voices import demo_voices
from sayso.people.sifting import NoteKind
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


def test_one_short_sentence_is_too_little_and_two_will_do_with_a_note(recognizer):
    with pytest.raises(InputError, match="needs 4 s of speech"):
        recognizer.enroll("Ada", script_of("Ada")[:1], consent=True)

    assert notes(recognizer.enroll("Ada", script_of("Ada")[:2], consent=True)) == [
        (NoteKind.LITTLE_SPEECH, None, False)
    ]
    assert (accepts(recognizer, "Ada"), accepts(recognizer, "Bob")) == (True, False)


def copies_of(samples):
    """As people keep one recording twice: louder, padded, trimmed, converted."""
    converted = effects.coded(samples, "MP3", "MPEG_LAYER_III", RATE)
    return [samples, samples, samples / 3, np.pad(samples, 4321), samples[3977:], converted]


@pytest.mark.parametrize("joined", [False, True])
def test_one_clip_given_six_times_counts_once(recognizer, joined):
    copies = copies_of(said(SENTENCE, "Ada")[0])
    takes = [((each, RATE), None) for each in ([np.concatenate(copies)] if joined else copies)]

    with pytest.raises(InputError, match=r"needs 4 s of speech, and these takes hold [23]\.\d s"):
        recognizer.enroll("Ada", takes, consent=True)


def test_a_looped_recording_is_stored_once(recognizer):
    once = np.concatenate([samples for (samples, _), _ in script_of("Ada")[:2]])
    plain = recognizer.enroll("Once", [((once, RATE), None)], consent=True)

    looped = recognizer.enroll("Looped", [((np.tile(once, 4), RATE), None)], consent=True)

    assert looped.person.speech_s == pytest.approx(plain.person.speech_s, abs=0.6)
    assert (NoteKind.REPEATED, 0, False) in notes(looped)


def test_files_of_one_name_are_told_apart_by_their_folders(recognizer, tmp_path):
    paths = [tmp_path / folder / "take.wav" for folder in ("monday", "tuesday")]
    for path in paths:
        path.parent.mkdir()
        soundfile.write(path, np.zeros(RATE), RATE)

    with pytest.raises(InputError, match=r"(?s)monday.take\.wav: .*tuesday.take\.wav: "):
        recognizer.enroll("Ada", [(path, None) for path in paths], consent=True)


def test_a_stored_take_is_not_added_again(recognizer, ada):
    enrolment = recognizer.enroll("Ada", [script_of("Ada")[2], (said(SENTENCE, "Ada"), SENTENCE)], add=True)

    assert notes(enrolment) == [(NoteKind.REPEATED, 0, True)]


@pytest.mark.parametrize("joined", [False, True])
def test_two_people_do_not_enrol_under_one_name(recognizer, shared, joined):
    corpus = open_corpus(shared / "books")
    turns = [
        take.read()
        for pair in zip(*map(corpus.enrolment.get, ("ls251", "ls1272")), strict=False)
        for take in pair
    ]
    takes = [((each, RATE), None) for each in ([np.concatenate(turns)] if joined else turns)]

    with pytest.raises(DifferentVoice):
        recognizer.enroll("Both", takes, consent=True)


@pytest.mark.parametrize(
    ("site", "advice"), [("whisper", "Speak aloud"), ("muffled", "too little of the voice")]
)
def test_sound_that_cannot_be_vouched_for_is_neither_enrolled_nor_judged(recognizer, site, advice):
    voice, rng = demo_voices()[1], np.random.default_rng(0)
    takes = [((SITES[site].change(read(path), rng), RATE), text) for path, text in voice.enrolment[:3]]
    recognizer.enroll("John", voice.enrolment[:3], consent=True)

    verdict = recognizer.verify("John", *takes[0])
    assert (verdict.outcome, verdict.voice) == ("retry", None)
    assert advice in f"{verdict.message} {verdict.advice}"
    with pytest.raises(InputError, match=advice):
        recognizer.enroll("Other", takes, consent=True, trust_voice=True)
    with pytest.raises(InputError, match=advice):  # as when an earlier release stored the takes
        Engine().voiceprint(takes)


def test_recordings_without_any_text_will_do(recognizer):
    recognizer.enroll("Ada", ((audio, None) for audio, _ in script_of("Ada")), consent=True)
    assert (accepts(recognizer, "Ada"), accepts(recognizer, "Bob")) == (True, False)
    assert recognizer.person("Ada").phonemes == frozenset()


def test_doubtful_takes_are_left_out_or_lose_their_text(recognizer):
    doubtful = [
        (SILENCE, None),
        (said(OTHER_SENTENCE, "Ada"), "Our neighbor washed xqzzy cups"),
        (said("Two brave pilots flew over a frozen lake", "Ada"), SENTENCE),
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
