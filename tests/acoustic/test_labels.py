import pytest
from praatio import textgrid

from sayso import InputError, SystemFault
from sayso.acoustic import labels
from sayso.acoustic.evidence import Segment

TIERS = {
    "vowels": [Segment(0.1, 0.1 + 0.2, "ɑ"), Segment(0.3, 0.45, "i")],  # 0.1 + 0.2 is a shade over 0.3
    "classes": [Segment(0.0, 0.1, "=nasal")],
}


def test_a_textgrid_covers_the_recording_with_a_tier_each(tmp_path):
    labels.write(tmp_path / "a.textgrid", TIERS | {"empty": []}, 2.0)
    grid = textgrid.openTextgrid(str(tmp_path / "a.textgrid"), includeEmptyIntervals=True)
    assert grid.tierNames == ("vowels", "classes", "empty")
    assert [tuple(entry) for entry in grid.getTier("vowels").entries] == [
        (0, 0.1, ""),
        (0.1, 0.3, "ɑ"),
        (0.3, 0.45, "i"),
        (0.45, 2.0, ""),
    ]


def test_audacity_labels_are_one_track_in_order(tmp_path):
    labels.write(tmp_path / "a.txt", TIERS, 2.0)
    assert (tmp_path / "a.txt").read_text(encoding="utf-8").splitlines() == [
        "0.000000\t0.100000\t=nasal",
        "0.100000\t0.300000\tɑ",
        "0.300000\t0.450000\ti",
    ]


def test_csv_shows_ipa_in_a_spreadsheet_and_runs_no_formula(tmp_path):
    labels.write(tmp_path / "a.csv", TIERS, 2.0)
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines() == [
        "\ufefftier,start,end,label",
        "vowels,0.100,0.300,ɑ",
        "vowels,0.300,0.450,i",
        "classes,0.000,0.100,'=nasal",
    ]


def test_an_unknown_format_or_an_unwritable_place_is_named(tmp_path):
    with pytest.raises(InputError, match="TextGrid"):
        labels.write(tmp_path / "a.doc", TIERS, 2.0)
    (tmp_path / "file").touch()
    with pytest.raises(SystemFault, match="Cannot write"):
        labels.write(tmp_path / "file" / "a.csv", TIERS, 2.0)
