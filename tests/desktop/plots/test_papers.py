"""The Papers page's plots, given the extremes that real enrolments and typed text can produce."""

import math

import numpy as np
import pytest

from sayso.decision.verdict import Gaussian
from sayso.papers.threshold import minimum_error_threshold
from sayso_desktop.plots.papers.chain import ChainPlot
from sayso_desktop.plots.papers.slide_plot import TextMarks
from sayso_desktop.plots.papers.verdicts import CrossingPlot, LogCrossingPlot, SpeakerBars
from sayso_desktop.theme import colours
from sayso_desktop.view_models.papers.figures import CrossingFigure, SpeakerScores
from sayso_desktop.view_models.papers.prompted import chain_slide
from tests.desktop.driving import where


@pytest.fixture
def drawn(qtbot):
    def drawn(plot, figure):
        qtbot.addWidget(plot)
        plot.resize(690, 180)
        with qtbot.waitExposed(plot):
            plot.show()
        plot.show_figure(figure, 1.0)
        return plot

    return drawn


def marks_of(plot):
    return [mark for item in plot.item.items if isinstance(item, TextMarks) for mark in item.marks]


@pytest.mark.parametrize("text", ["a", "antidisestablishmentarianism", "the curious penguin " * 3])
def test_the_whole_chain_is_in_view(drawn, text):
    figure = chain_slide(text).figure
    plot = drawn(ChainPlot(), figure)
    (left, right), (bottom, top) = plot.item.viewRange()
    assert len(marks_of(plot)) == sum(1 + len(phonemes) for _, phonemes in figure.words)
    assert all(left < x < right and bottom < y < top for x, y, _ in marks_of(plot))


def test_a_chain_too_long_to_be_read_says_how_many_words_follow(drawn):
    texts = [text for *_, text in marks_of(drawn(ChainPlot(), chain_slide("cat " * 500).figure))]
    assert texts[-1] == f"cat … (+{500 - texts.count('k')})"


@pytest.mark.parametrize("plot_class", [CrossingPlot, LogCrossingPlot])
@pytest.mark.parametrize(
    ("own", "others", "score"),
    [
        (Gaussian(-50, 1e-6), Gaussian(-70, 3), -55),  # one recording enrolled twice
        (Gaussian(-70, 3), Gaussian(-60, 3), -55),  # no threshold
        (Gaussian(-60, 9), Gaussian(-60.1, 1), None),  # the curves cross beyond both means
        (Gaussian(-50, 1), Gaussian(-70, 3), -400),
    ],
)
def test_both_gaussians_and_every_mark_are_in_view(drawn, plot_class, own, others, score):
    threshold = minimum_error_threshold(own, others)
    plot = drawn(plot_class(), CrossingFigure("Ada", own, others, threshold, score))
    (left, right), heights = plot.item.viewRange()
    marks = [own.mean, others.mean, threshold, *([score] if score and plot_class is CrossingPlot else [])]
    assert all(left <= mark <= right for mark in filter(math.isfinite, marks))
    assert np.isfinite(heights).all()
    assert where(plot, colours().series[1]).any()


def test_a_long_name_leaves_room_for_the_bars_and_a_low_rank_is_still_shown(drawn):
    scores = {f"Pupil {number}": -number for number in range(39)} | {"W" * 100: -99}
    plot = drawn(SpeakerBars("Scores"), SpeakerScores("Score", scores, "W" * 100, threshold=-2))
    assert plot.item.getViewBox().width() > plot.width() / 2
    assert where(plot, colours().bad).sum() > 200
