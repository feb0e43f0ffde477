import csv
import shutil

import numpy as np
import pytest
import soundfile
from praatio import textgrid

from sayso.arrays import RATE
from sayso.audio.files import duration_s, read
from tests.cli.running import CORI, sayso

AUDIO = CORI.tests[0][0]
SYLLABLES = 13  # the cu-ri-ous pen-guin bor-rowed twelve pur-ple can-dles


@pytest.mark.parametrize("spotter", ["network", "paper", "paper4"])
def test_about_one_vowel_a_syllable_in_order(spotter):
    rows = sayso("vowels", AUDIO, "--spotter", spotter).rows
    assert abs(len(rows) - SYLLABLES) <= 4
    assert {row["audio"] for row in rows} == {str(AUDIO)}
    times = [float(row[edge]) for row in rows for edge in ("start", "end")]
    assert times == sorted(times)
    assert times[-1] <= duration_s(AUDIO)


def test_a_bad_file_fails_the_run_but_not_the_other_files():
    result = sayso("vowels", "gone.wav", AUDIO, "--json")
    assert result.status == 2
    assert "gone.wav" in result.err
    assert result.json == sayso("vowels", AUDIO, "--json").json != []


def test_a_textgrid_holds_what_was_printed_and_is_not_overwritten(tmp_path):
    audio = shutil.copy(AUDIO, tmp_path / "take.opus")
    printed = sayso("vowels", audio, "--save", "textgrid", "--json").json
    saved = tmp_path / "take.vowels.TextGrid"
    entries = textgrid.openTextgrid(str(saved), includeEmptyIntervals=False).getTier("vowels").entries
    assert [(round(e.start, 4), round(e.end, 4), e.label) for e in entries] == [
        (vowel["start"], vowel["end"], vowel["vowel"]) for vowel in printed
    ]
    saved.write_text("corrected by hand")
    assert sayso("vowels", audio, "--save", "textgrid").status == 2
    assert saved.read_text() == "corrected by hand"


HERTZ = ["pitch", "f1", "f2", "f3"]


def copies(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
    return [shutil.copy(AUDIO, folder / name) for name in names]


@pytest.mark.parametrize("spotter", ["network", "paper"])
def test_formants_are_the_same_in_the_table_in_json_and_in_saved_csv(tmp_path, spotter):
    call = "vowels", AUDIO, "--spotter", spotter, "--formants"
    rows, objects = sayso(*call, "--save", "csv", "--out", tmp_path).rows, sayso(*call, "--json").json
    assert list(rows[0]) == list(objects[0]) == ["audio", "start", "end", "vowel", *HERTZ]
    (saved,) = (
        list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in tmp_path.glob("*.csv")
    )
    assert list(saved[0]) == ["tier", "start", "end", "label", *HERTZ]
    for table in (rows, saved):
        assert [[int(row[c]) if row[c] else None for c in HERTZ] for row in table] == [
            [each[column] for column in HERTZ] for each in objects
        ]
    pitch, f1, f2, f3 = np.nanmedian(np.array([[each[c] for c in HERTZ] for each in objects], float), axis=0)
    assert 160 < pitch < 260  # a woman's voice
    assert 400 < f1 < 900 < f2 < 2300 < f3 < 3400


def test_without_formants_the_columns_are_the_four_of_old():
    assert list(sayso("vowels", AUDIO).rows[0]) == ["audio", "start", "end", "vowel"]


def test_a_recording_with_no_vowels_saves_the_heading_alone(tmp_path):
    soundfile.write(tmp_path / "hush.wav", np.zeros(RATE), RATE)
    assert sayso("vowels", tmp_path / "hush.wav", "--formants", "--save", "csv").status == 0
    assert (tmp_path / "hush.vowels.csv").read_text("utf-8-sig").split() == [
        "tier,start,end,label,pitch,f1,f2,f3"
    ]


@pytest.mark.parametrize(
    "names",
    [("a/x.opus", "b/x.opus"), ("x.opus", "x.ogg"), ("a/x.opus", "b/X.opus"), ("a/é.ogg", "b/e\u0301.ogg")],
)
def test_recordings_that_would_share_a_label_file_are_named_and_the_rest_are_saved(tmp_path, names):
    result = sayso(
        "vowels",
        *copies(tmp_path, *names, "y.opus"),
        "--save",
        "csv",
        "--out",
        tmp_path / "lab",
        "--overwrite",
    )
    assert result.status == 2
    assert all(str(tmp_path / name) in result.err for name in names)
    assert [path.name for path in (tmp_path / "lab").iterdir()] == ["y.vowels.csv"]


def test_namesakes_are_saved_beside_themselves_and_one_named_twice_is_no_rival(tmp_path):
    first, second = copies(tmp_path, "a/x.opus", "b/x.opus")
    assert sayso("vowels", first, second, first, "--save", "csv", "--overwrite").status == 0
    assert len(list(tmp_path.glob("*/x.vowels.csv"))) == 2


def test_labels_never_replace_an_input(tmp_path):
    audio, misnamed = copies(tmp_path, "x.opus", "x.vowels.csv")
    result = sayso("vowels", audio, misnamed, "--save", "csv", "--overwrite")
    assert (result.status, "one of the inputs" in result.err) == (2, True)
    np.testing.assert_array_equal(read(misnamed), read(AUDIO))


def test_labels_never_replace_the_words_of_another_recording(tmp_path):
    audio, _ = copies(tmp_path, "x.opus", "x.vowels.opus")
    (words := tmp_path / "x.vowels.txt").write_text("heed hid head")
    result = sayso("vowels", audio, "--save", "audacity", "--overwrite")
    assert (result.status, "the words of" in result.err) == (2, True)
    assert words.read_text() == "heed hid head"


def test_labels_never_replace_the_vault(tmp_path, monkeypatch):
    (audio,) = copies(tmp_path, "x.opus")
    (vault := tmp_path / "x.vowels.csv").write_bytes(b"people")
    monkeypatch.setenv("SAYSO_VAULT", str(vault))
    result = sayso("vowels", audio, "--save", "csv", "--overwrite")
    assert (result.status, "part of a vault" in result.err) == (2, True)
    assert vault.read_bytes() == b"people"


def test_a_pattern_that_the_shell_left_is_expanded(tmp_path):
    paths = copies(tmp_path, "a1.opus", "a2.opus")
    assert {row["audio"] for row in sayso("vowels", tmp_path / "a*.opus").rows} == set(map(str, paths))
