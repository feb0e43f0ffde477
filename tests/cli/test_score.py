import csv
import io
import shutil

import pytest

from sayso import pipeline
from tests.cli.running import CORI, JOHN, LJ, claim, sayso


def table(path, rows, delimiter="\t"):
    lines = (delimiter.join(map(str, row)) for row in [("speaker", "audio", "text"), *rows])
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


@pytest.fixture
def enrolment(tmp_path):
    return table(tmp_path / "enroll.tsv", [("Cori", *take) for take in CORI.enrolment])


def test_every_trial_is_answered_in_order_whatever_is_wrong_with_others(enrolled, enrolment, tmp_path):
    (audio, text), (_, other_text) = CORI.tests[:2]
    shutil.copy(audio, tmp_path / "near.opus")
    trials = [
        ("Cori", "near.opus", text),
        ("Cori", *LJ.tests[0]),
        ("John", *JOHN.tests[0]),
        ("Cori", "gone.wav", text),
        ("Cori", "near.opus", "the flibbertyx"),
        ("cori", "near.opus", other_text),
    ]
    result = sayso("score", enrolment, table(tmp_path / "trials.csv", trials, ";"))
    rows = result.rows
    assert result.status == 0
    assert [(row["speaker"], row["text"]) for row in rows] == [(name, text) for name, _, text in trials]
    assert [row["outcome"] for row in rows] == ["accept", "reject", "retry", "retry", "retry", "reject"]
    for row, cause in zip(rows[2:5], ("John", "gone.wav", "flibbertyx"), strict=True):
        assert cause in row["error"]
        assert row["score"] == row["voice"] == ""
    for column in ("score", "voice", "voice_phoneme", "voice_vowel"):
        assert float(rows[0][column]) > float(rows[1][column])
    assert "3 trials could not be judged" in result.err

    assert sayso("history").rows == []  # the user's vault was left alone
    verdict = claim("Cori", (audio, text), "--json").json
    for column in ("voice", "words"):
        assert float(rows[0][column]) == pytest.approx(verdict[column]["value"], abs=1e-4)


def test_the_columns_depend_on_the_models_and_not_on_what_could_be_judged(voice_model, monkeypatch, tmp_path):
    nothing = table(tmp_path / "nothing.tsv", [("Cori", "", "hello")])
    (built_in,) = sayso("score", nothing, nothing).rows
    assert built_in["error"] == "The audio cell is empty."
    assert {"voice_phoneme", "voice_vowel"} <= set(built_in)
    monkeypatch.setenv("SAYSO_VOICE_MODEL", str(voice_model))
    assert set(sayso("score", nothing, nothing).rows[0]) - set(built_in) == {"voice_neural"}


def test_a_recording_is_analysed_once_for_each_text(enrolment, tmp_path, monkeypatch):
    (audio, text), (_, other_text) = CORI.tests[:2]
    trials = table(tmp_path / "trials.tsv", [("Cori", audio, each) for each in (text, other_text) * 3])
    calls, analyse = [], pipeline.analyse
    monkeypatch.setattr(pipeline, "analyse", lambda take, *rest: calls.append(take) or analyse(take, *rest))
    rows = sayso("score", enrolment, trials).rows
    assert rows[:2] * 3 == rows
    assert sum(take is calls[-1] for take in calls) == 2


def test_a_table_without_a_needed_column_is_refused(enrolment, tmp_path):
    (tmp_path / "trials.tsv").write_text("speaker\taudio\nCori\ta.wav\n", encoding="utf-8")
    result = sayso("score", enrolment, tmp_path / "trials.tsv")
    assert (result.status, result.out) == (2, "")
    assert "Missing: text" in result.err


def scored(tmp_path, content, *flags):
    """Nobody is enrolled, so the table comes back at once."""
    (tmp_path / "trials.csv").write_text(content, encoding="utf-8")
    nobody = table(tmp_path / "nobody.tsv", [("Cori", "", "")])
    return sayso("score", nobody, tmp_path / "trials.csv", *flags)


def as_a_spreadsheet_reads(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


OWN_COLUMNS = (
    ",Speaker,Audio,Text,Score,Reason,Voice_actor,words,Note,Note,=A1,\n"
    '0,Cori,a.wav,"""Come in",-1.5,late,Ann,3,"two\nlines",=1+1,\x1b[2J,\n'
)


def test_the_users_own_columns_come_back_whole_and_hold_no_formula(tmp_path):
    (row,) = as_a_spreadsheet_reads(scored(tmp_path, OWN_COLUMNS).out)
    assert list(row.items())[:12] == [
        *(("column_1", "0"), ("speaker", "Cori"), ("audio", "a.wav"), ("text", '"Come in')),
        *(("Score", "-1.5"), ("Reason", "late"), ("Voice_actor", "Ann"), ("input_words", "3")),
        *(("Note", "two\nlines"), ("input_Note", "'=1+1"), ("'=A1", "\\x1b[2J"), ("outcome", "retry")),
    ]
    assert (row["score"], row["words"], row["reason"]) == ("", "", "bad input")


def test_json_holds_the_cells_as_they_were_given(tmp_path):
    (row,) = scored(tmp_path, OWN_COLUMNS, "--json").json
    assert (row["Note"], row["input_Note"], row["Score"]) == ("two\nlines", "=1+1", "-1.5")


def test_scoring_a_scored_table_replaces_only_the_answers(tmp_path):
    once = scored(tmp_path, OWN_COLUMNS).out
    assert scored(tmp_path, once.replace("\tretry\t", "\taccept\t")).out == once


def test_unquoted_text_comes_back_unquoted(tmp_path):
    out = scored(tmp_path, 'speaker\taudio\ttext\nCori\ta.wav\t"Yes," said he\n').out
    assert out.splitlines()[1].split("\t")[2] == '"Yes," said he'
