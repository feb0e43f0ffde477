import numpy as np
import pytest

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE
from sayso_desktop.plots.waveform import SPAN_S, Waveform
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models.capture import Snapshot
from tests.desktop.driving import where


@pytest.fixture
def plot(state):
    plot = Waveform()
    plot.resize(500, 120)
    plot.show()
    return plot


def bursts(seconds, *spans_s):
    samples = np.zeros(int(seconds * RATE), np.float32)
    for start_s, end_s in spans_s:
        samples[int(start_s * RATE) : int(end_s * RATE)] = 0.5
    return samples * np.sin(np.arange(len(samples)))


def span_of(plot, colour):
    """From when to when on the axis there are tall strokes of this colour."""
    tall = where(plot, colour).mean(axis=0) > 0.5
    return pytest.approx(np.flatnonzero(tall)[[0, -1]] / len(tall) * SPAN_S, abs=0.05)


def test_sound_is_drawn_where_it_happened_with_its_vowel_lit_and_named(plot):
    plot.show_take(bursts(4, (1, 1.5), (3, 3.4)), [Segment(3, 3.4, "æ")])
    assert span_of(plot, LIGHT.muted) == [1, 1.5]
    assert span_of(plot, LIGHT.accent) == [3, 3.4]
    assert where(plot, LIGHT.accent, 60)[:18].any()


def test_it_scrolls_once_it_is_full(plot):
    plot.show_heard(Snapshot(bursts(10, (7, 7.5)), 30, -20, (Segment(2, 2.5, "i"), Segment(27, 27.5, "u"))))
    assert span_of(plot, LIGHT.accent) == [2, 2.5]


def test_faint_noise_is_not_magnified_into_speech(plot):
    plot.show_take(bursts(4, (0, 4)) / 500, [])
    assert 0 < where(plot, LIGHT.muted).mean(axis=0).max() < 0.1
