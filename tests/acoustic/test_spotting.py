import numpy as np
import pytest

from sayso.acoustic.spotting import VowelSpotter
from sayso.audio.files import read
from sayso.text.phonemes import UNITS

TIMIT_VOWELS = {*"iy ih eh ey ae aa aw ay ah ao oy ow uh uw ux er ax ix axr ax-h".split()}  # noqa: SIM905


def spot(*runs):
    units = np.log(
        np.eye(len(UNITS))[[UNITS.index(unit) for unit, count in runs for _ in range(count)]] + 1e-6
    )
    spotter = VowelSpotter()
    return spotter.feed(units, np.zeros(len(units))) + spotter.finish()


def test_vowels_are_named_and_timed():
    found = spot(("S", 10), ("IY", 8), ("T", 5), ("AA", 8))

    assert [vowel.label for vowel in found] == ["i", "ɑ"]
    assert [(v.start_s, v.end_s) for v in found] == [(0.1075, 0.1875), (0.2375, 0.3175)]


def test_two_vowels_that_touch_are_told_apart():
    assert [vowel.label for vowel in spot(("IY", 15), ("AA", 15))] == ["i", "ɑ"]


def test_brief_vowels_neither_overlap_nor_leave_the_sound():
    found = spot(("IY", 1), ("T", 1), ("AA", 1), ("T", 1), ("UW", 1))

    times = [time_s for vowel in found for time_s in (vowel.start_s, vowel.end_s)]
    assert times == sorted(times)
    assert (len(found), times[0], times[-1]) == (3, 0.0075, 0.0575)


def test_it_meets_its_targets_against_timits_own_labels(engine, shared):
    vowels, others = [], []
    for labels in sorted((shared / "timit").rglob("*.phn")):
        found = engine.hear(read(labels.with_suffix(".wav"))).vowels
        for start, end, phone in map(str.split, labels.read_text().splitlines()):
            middle_s = (int(start) + int(end)) / 32_000
            if phone not in ("h#", "pau", "epi"):
                spotted = any(vowel.start_s <= middle_s < vowel.end_s for vowel in found)
                (vowels if phone in TIMIT_VOWELS else others).append(spotted)

    assert np.mean(vowels) >= 0.9
    assert np.mean(others) <= 0.065


def test_held_vowels_are_found_whole(engine, shared):
    found = [engine.take_of(path).vowels for path in sorted((shared / "held").glob("*.wav"))]

    assert np.mean([len(each) == 1 and each[0].end_s - each[0].start_s > 1.2 for each in found]) >= 0.95


@pytest.mark.parametrize(
    ("case", "count"), [("four-held-vowels", 4), ("soprano", 1), ("hot", 1), ("but", 1), ("who", 1)]
)
def test_held_sung_and_isolated_vowels_count_once(engine, shared, case, count):
    assert len(engine.take_of(shared.parent / "cases" / f"{case}.flac").vowels) == count


def test_a_vowel_held_for_ten_seconds_is_one():
    assert [vowel.label for vowel in spot(("IY", 1000))] == ["i"]
