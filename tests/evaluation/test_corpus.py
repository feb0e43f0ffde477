import shutil
from collections import Counter

import numpy as np
import pytest
import soundfile

from sayso.arrays import RATE
from sayso.errors import InputError
from sayso.evaluation.corpus import open_corpus
from sayso.evaluation.export import write_manifest
from sayso.evaluation.recording import LeftOut
from sayso.evaluation.roster import roster
from tests.evaluation.corpora import DEMO, demo_copy, hiss


def test_unreadable_files_and_copies_are_listed_and_never_used(tmp_path):
    names = "missing.wav", "text.wav", "copy.opus", "lj-test-1.opus"
    demo_copy(tmp_path, *((name, "LJ", "f", "1", "test", "") for name in names))
    (tmp_path / "text.wav").write_text("not sound")
    shutil.copy(tmp_path / "lj-enroll-1.opus", tmp_path / "copy.opus")
    corpus = open_corpus(tmp_path)
    reasons = {each.path.name: each.reason for each in corpus.left_out}
    assert set(reasons) == set(names)
    assert "lj-enroll-1.opus" in reasons["copy.opus"]
    assert len(corpus.tests) == 9


def test_one_speaker_is_too_few(tmp_path):
    for name in "ab":
        hiss(tmp_path / "Ada" / f"{name}.wav")
    with pytest.raises(InputError, match=r"two speakers or more.*a folder for each speaker"):
        open_corpus(tmp_path)


def test_whoever_loses_their_enrolment_loses_their_tests():
    corpus = open_corpus(DEMO)
    rest = corpus.without(LeftOut(take.path, "why") for take in corpus.enrolment["John"])
    assert list(rest.enrolment) == ["Cori", "LJ"]
    assert Counter(each.reason for each in rest.left_out) == {"why": 6, "John is not enrolled.": 3}


def test_a_part_is_repeatable_and_even_over_sexes_and_sessions(tmp_path):
    rows = ["audio,speaker,sex,session,role"]
    for speaker, sex in enumerate("ffffmm"):
        for number, (session, role) in enumerate([(1, "enroll"), *[(1, "test")] * 4, (2, "test")]):
            rows.append(f"{hiss(tmp_path / f'{speaker}-{number}.wav').name},{speaker},{sex},{session},{role}")
    (tmp_path / "list.csv").write_text("\n".join(rows))
    corpus = open_corpus(tmp_path / "list.csv")
    part = corpus.limited(4, 2)
    assert part == corpus.limited(4, 2)
    assert Counter(part.sexes.values()) == {"f": 2, "m": 2}
    assert Counter(map(part.session_of, part.tests)) == {"same": 4, "other": 4}
    assert "4 of 6 speakers and 8 of 30 test recordings" in part.split
    with pytest.raises(InputError, match="at least two speakers"):
        corpus.limited(1)


def test_one_long_recording_a_person_is_cut_at_its_pauses(tmp_path):
    rng, pauses = np.random.default_rng(0), [5.0, 11.5, 16.5, 23.0]
    for name in ("Ada", "Bo"):
        sound = rng.uniform(-0.2, 0.2, 40 * RATE)
        for start_s, end_s in [*((at, at + 0.4) for at in pauses), (28, 40)]:
            sound[round(start_s * RATE) : round(end_s * RATE)] *= 0.001
        soundfile.write(tmp_path / f"{name}.wav", sound, RATE)
    corpus = open_corpus(tmp_path)
    pieces = [each for each in corpus.recordings if each.speaker == "Bo"]
    assert [each.span[0] for each in pieces] == pytest.approx([0, *np.add(pauses, 0.2)], abs=0.2)
    assert (len(corpus.enrolment["Bo"]), len(corpus.tests)) == (3, 4)
    joined = np.concatenate([each.read() for each in pieces])
    np.testing.assert_allclose(joined, sound[: len(joined)], atol=1e-4)
    rest = corpus.without([LeftOut(pieces[0].path, "why", pieces[0].span)])
    assert len(rest.recordings) == len(corpus.recordings) - 1


def test_where_no_name_is_given_it_says_why_and_shows_a_manifest(tmp_path):
    for name in ("enroll/001.wav", "test/002.wav"):
        hiss(tmp_path / name)
    with pytest.raises(InputError, match=r"names no speaker(.|\n)*manifest\.csv") as caught:
        open_corpus(tmp_path)
    assert str(caught.value).splitlines()[-3:] == [
        "audio,speaker,sex,session,role,text",
        "enroll/001.wav,,,,enroll,",
        "test/002.wav,,,,test,",
    ]


def test_the_manifest_of_what_was_found_reads_back_as_the_same_corpus(tmp_path):
    for role in ("enroll", "test"):
        for person in ("female/=Zoë, Jr", "male/Bo"):
            hiss(tmp_path / role / person / "1.wav")
    found = open_corpus(tmp_path)
    assert roster(found).rows[1] == ("Bo", "male", "1: enroll/male/Bo/1.wav", "1: test/male/Bo/1.wav")
    write_manifest(tmp_path, tmp_path / "manifest.csv")
    again = open_corpus(tmp_path)
    assert (again.layout, again.enrolment, again.tests) == ("a manifest", found.enrolment, found.tests)
    with pytest.raises(InputError, match="may hold corrections"):
        write_manifest(tmp_path, tmp_path / "manifest.csv")
