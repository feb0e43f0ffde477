import pytest

from sayso.acoustic.evidence import Segment
from sayso.errors import InputError
from sayso.evaluation.spotting import read_phones, spotting_figures, tally


@pytest.fixture
def phones(tmp_path):
    """A tenth of a second each."""
    names = ["h#", "SH", "iy", "n", "ae", "d"]
    lines = (f"{1600 * at} {1600 * (at + 1)} {name}\r\n" for at, name in enumerate(names))
    (tmp_path / "a.phn").write_text("".join(lines))
    return read_phones(tmp_path / "a.phn")


def test_a_worked_example(phones):
    spotted = [Segment(0, 0.1, ""), Segment(0.2, 0.44, "")]  # the pause, iy, n, and too little of ae
    figures = spotting_figures([tally("Ada", phones, spotted)])
    assert (figures.found.value, figures.false.value, figures.frames_right.value) == (1 / 2, 1 / 3, 34 / 60)
    with_nasals = spotting_figures([tally("Ada", phones, spotted)], ("vowel", "nasal"))
    assert (with_nasals.found.value, with_nasals.false.value) == (2 / 3, 0)


def test_a_spotter_that_finds_nothing(phones):
    figures = spotting_figures([tally("Ada", phones, [])])
    assert (figures.found.value, figures.false.value, figures.frames_right.value) == (0, 0, 4 / 6)


def test_no_labels_or_no_vowels_give_no_figures(phones):
    assert spotting_figures([]) is None
    assert spotting_figures([tally("Ada", phones[:2], [])]) is None


@pytest.mark.parametrize("line", ["0.1 0.2 iy", "5 iy", "9 5 iy", f"0 {10**12} iy", "0 ² iy"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "a.phn").write_text(f"0 5 h#\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match="Line 2"):
        read_phones(tmp_path / "a.phn")
