import os
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.cli.running import sayso
from tests.evaluation.corpora import DEMO, demo_copy, hiss


def test_a_folder_for_each_speaker_without_words_or_roles(tmp_path):
    for path in [*DEMO.glob("john-*.opus"), *DEMO.glob("lj-*.opus")]:
        folder = tmp_path / "voices" / path.name.split("-")[0]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / path.name.replace("enroll", "a").replace("test", "b")).write_bytes(path.read_bytes())
    (tmp_path / "voices/lj/broken.wav").write_text("not sound")
    report, scores = tmp_path / "report.html", tmp_path / "scores.csv"
    result = sayso("evaluate", tmp_path / "voices", "--tests-each", 2, "--report", report, "--scores", scores)
    assert result.status == 0, result.err
    assert result.out.startswith("Sayso enrolled 2 speakers and judged 4 recordings")
    assert result.err.startswith("Found 2 speakers and 4 test recordings.")
    assert result.err.index("john/john-a-1.opus") < result.err.index("Enrolling")
    assert "Split in order" in result.out
    assert "All methods fused\tall\t4\t4\t0.00% (" in result.out
    assert "broken.wav" in result.out
    assert "broken.wav" in report.read_text(encoding="utf-8")
    assert len(scores.read_text(encoding="utf-8").splitlines()) == 1 + 8
    assert not list(Path(os.environ["SAYSO_HOME"]).iterdir())


def test_json_under_a_condition_at_a_site():
    part = "--speakers", 2, "--tests-each", 1
    found = sayso("evaluate", DEMO, *part, "--condition", "phone", "--site", "beep", "--json").json
    assert (found["condition"], found["site"], found["trials"]["genuine"]) == ("phone", "beep", 2)


def test_a_reader_that_stops_early_does_not_cost_the_files(tmp_path, monkeypatch):
    monkeypatch.setattr("sayso.cli.evaluate.print_findings", Mock(side_effect=BrokenPipeError))
    result = sayso("evaluate", DEMO, "--speakers", 2, "--tests-each", 1, "--scores", tmp_path / "all.csv")
    assert result.status == 5
    assert "genuine" in (tmp_path / "all.csv").read_text(encoding="utf-8")


def test_a_manifest_to_correct_is_written_even_where_nobody_was_found(tmp_path):
    hiss(tmp_path / "test/001.wav")
    assert sayso("evaluate", tmp_path, "--manifest", tmp_path / "list.csv").status == 0
    assert (tmp_path / "list.csv").read_text("utf-8").splitlines()[1] == "test/001.wav,,,,test,"


@pytest.mark.parametrize(
    ("flag", "name", "cause"),
    [
        ("--report", "nowhere/report.html", "There is no folder"),
        ("--report", "report.pdf", "must end in .html"),
        ("--scores", "utterances.tsv", "not a table of scores"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(tmp_path, flag, name, cause):
    result = sayso("evaluate", demo_copy(tmp_path), flag, tmp_path / name)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert "Enrolling" not in result.err
