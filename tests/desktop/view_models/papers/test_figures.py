import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.arrays import RATE
from sayso_desktop.view_models.papers.figures import MOST_COLUMNS, TOP_HZ, SpeakerScores, TimeImage


@given(st.lists(st.integers(-99, 99), min_size=2, max_size=40), st.integers(2, 12), st.data())
def test_the_rows_are_the_best_in_order_and_always_hold_the_marked_speaker(values, most, data):
    scores = {f"speaker {place}": value for place, value in enumerate(values)}
    marked = data.draw(st.sampled_from(list(scores)))
    rows, best = SpeakerScores("", scores, marked).rows(most), sorted(values, reverse=True)
    assert len(rows) == min(most, len(values))
    assert marked in [name for _, name, _ in rows]
    assert [score for *_, score in rows][:-1] == best[: len(rows) - 1]
    assert all(best[rank - 1] == score == scores[name] for rank, name, score in rows)


@pytest.mark.parametrize("duration_s", [0.5, 20])
def test_a_steady_tone_is_one_even_line_at_its_frequency(duration_s):
    tone = np.sin(2 * np.pi * 2000 * np.arange(int(duration_s * RATE)) / RATE).astype(np.float32)
    shades = TimeImage.spectrogram(tone, 0, duration_s).shades[
        10:-10
    ]  # less the columns whose windows pass an end
    assert len(shades) <= MOST_COLUMNS
    assert set(shades.argmax(axis=1)) == {round(2000 / TOP_HZ * shades.shape[1])}
    assert shades.max(axis=1).min() >= 250
