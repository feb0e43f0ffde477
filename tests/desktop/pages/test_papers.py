import shutil
import threading

import numpy as np
import pytest
import soundfile
from PySide6.QtCore import QAbstractAnimation, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from sayso.arrays import RATE
from sayso_desktop import theme
from sayso_desktop.pages.papers import PapersPage
from sayso_desktop.view_models.papers.lesson import Lesson
from sayso_desktop.view_models.papers.prompted import PromptedLesson
from sayso_desktop.view_models.papers.steps import EXPLANATIONS, PAPERS, STEPS, LessonStep
from tests.desktop.choosing import from_menu, pick
from tests.desktop.classroom import CORI, JOHN, samples_of, seat
from tests.desktop.driving import click, dialog, drop, find, settle, text_on, wait_until, where
from tests.desktop.speaker import listens

PATH, TEXT = CORI.tests[0]
PAIR = {"<b>Ben</b> & co": JOHN.enrolment[:3], "Ada": CORI.enrolment[:3]}
_BUILT = {}


@pytest.fixture(autouse=True)
def _models_built_once(monkeypatch):
    """The same enrolments give the same models in every test."""

    def build(members, kind, series, progress):
        key = tuple((member.name, len(member.utterances)) for member in members), kind, series
        if key not in _BUILT:
            _BUILT[key] = PromptedLesson(members, kind, series, progress)
        return _BUILT[key]

    monkeypatch.setattr("sayso_desktop.view_models.papers.lesson.PromptedLesson", build)


def go(page, step):
    """Press Next until the step is shown, and return its plots."""
    settle(page.state)
    while page.lesson.step != step:
        click(page, "Next")
    settle(page.state)
    return page.slide_view.plots.get(step)


def type_sentence(page, text):
    line = find(page, "Sentence", QLineEdit)
    line.selectAll()
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)
    settle(page.state)


def pixel_of(plot, x, y):
    return plot.view.mapFromScene(plot.item.getViewBox().mapViewToScene(QPointF(x, y)))


@pytest.mark.parametrize("look", ["light", "dark"])
def test_with_nobody_enrolled_every_step_is_drawn_and_explained_in_the_smallest_window(window, state, look):
    state.change_settings(theme=look)
    window.resize(800, 480)
    state.go_to("papers")
    page, colours = window.page, theme.colours()
    for paper, title in PAPERS.items():
        settle(state)
        pick(page, "Paper", title)
        for step in STEPS[paper]:
            for plot in go(page, step):
                assert plot.isVisible()
                assert plot.height() >= 140
                assert page.rect().contains(plot.mapTo(page, plot.rect().bottomRight()))
                assert 0.2 < where(plot, colours.card).mean() < 0.99
            assert EXPLANATIONS[step] in text_on(page)
    assert window.size().toTuple() == (800, 480)
    assert "Nobody is enrolled yet" in page.notice.text()


def test_a_live_take_serves_both_papers_and_leaves_no_trace_in_the_vault(state, show, speaker, played):
    seat(state.recognizer, PAIR)
    page = show(PapersPage)
    assert not find(page, "Play").isEnabled()
    type_sentence(page, TEXT)
    click(page, "Speak")
    assert listens(page.stage) == TEXT
    speaker.say(page.stage, samples_of(PATH))
    pick(page, "Claimed speaker", "<b>Ben</b> & co")
    go(page, LessonStep.DECISION)
    assert "Rejected as <b>Ben</b> & co" in text_on(page)
    pick(page, "Paper", PAPERS["fakotakis"])
    go(page, LessonStep.IDENTIFICATION)
    assert "Identified as Ada" in text_on(page)
    click(page, "Play")
    assert np.array_equal(played[0][:RATE], samples_of(PATH)[:RATE])
    assert state.recognizer.history() == []
    assert [state.recognizer.person(name).failures for name in PAIR] == [0, 0]


def test_the_gaussians_move_to_each_steps_means(show):
    page = show(PapersPage)
    gaussians, _ = go(page, LessonStep.ADAPTATION)
    means = gaussians.figure.means
    assert np.allclose(np.column_stack(gaussians.means.getData()), means[0])
    QTest.keyClick(page, Qt.Key.Key_PageDown)
    assert "Step 1 of 9 is D" in text_on(page)
    wait_until(lambda: gaussians.motion.state() == QAbstractAnimation.State.Stopped)
    assert np.allclose(np.column_stack(gaussians.means.getData()), means[1])
    pick(page, "Models", "Continuous")
    settle(page.state)
    assert find(page, "Series", QComboBox).currentText() == "D³"
    assert "4 for each state" in text_on(page)


def test_the_threshold_is_drawn_where_the_curves_cross_and_the_take_at_its_score(show):
    page = show(PapersPage)
    pick(page, "Paper", PAPERS["fakotakis"])
    from_menu(page, "Recording", f"John: {JOHN.tests[0][1]}")
    linear, logarithmic = go(page, LessonStep.VERIFICATION)
    figure, look = linear.figure, theme.colours()
    assert where(linear, look.bad).sum(axis=0).argmax() == pytest.approx(
        pixel_of(linear, figure.score, 0).x(), abs=3
    )
    threshold_x = pixel_of(logarithmic, figure.threshold, 0).x()
    for side in (-15, 15):
        own, others = (
            where(logarithmic, hue)[:, threshold_x + side].argmax() for hue in (look.accent, look.series[1])
        )
        assert (own < others) == (side > 0)  # rows count from the top


def test_a_file_brings_its_words_and_a_bad_one_changes_nothing(show, tmp_path):
    page = show(PapersPage)
    path, text = JOHN.tests[1]
    good = shutil.copy(path, tmp_path / "john & co.opus")
    good.with_suffix(".txt").write_text(f"{text}\n")
    drop(page, [good])
    go(page, LessonStep.DECISION)
    assert find(page, "Sentence", QLineEdit).text() == text
    reading = page.slide_view.reading.text()
    assert reading.startswith("Rejected as Cori")
    (tmp_path / "notes.wav").write_text("not sound")
    soundfile.write(tmp_path / "long.flac", np.zeros(61 * RATE), RATE)
    for name, why in (("notes.wav", "notes.wav"), ("missing.wav", "missing.wav"), ("long.flac", "60 s")):
        drop(page, [tmp_path / name])
        settle(page.state)
        assert why in page.notice.text()
        assert page.slide_view.reading.text() == reading


def test_an_unknown_word_is_named_and_nothing_is_recorded(show, speaker):
    page = show(PapersPage)
    type_sentence(page, "the qwzx")
    click(page, "Speak")
    assert "qwzx" in page.notice.text()
    assert page.idle
    assert not speaker.microphone_is_open


def test_the_chain_can_be_taught_while_models_build_and_a_cancelled_build_can_be_resumed(show, monkeypatch):
    page, go_on, build = show(PapersPage), threading.Event(), Lesson.build

    def held(lesson, recipe, progress):
        progress("Held", 1, 2)
        go_on.wait()
        return build(lesson, recipe, progress)

    monkeypatch.setattr(Lesson, "build", held)
    try:
        pick(page, "Models", "Tied mixtures")
        wait_until(lambda: "Held" in text_on(page))
        assert page.slide_view.plots[LessonStep.CHAIN][0].isVisible()
        click(page, "Cancel")
    finally:
        go_on.set()
    assert go(page, LessonStep.DECISION) is None
    click(page, "Build the models")
    settle(page.state)
    assert "Accepted as Cori" in text_on(page)


def test_type_grows_with_the_window_and_keeps_its_size_through_a_change_of_theme(show, state):
    page = show(PapersPage)
    go(page, LessonStep.DECISION)
    page.resize(750, 460)
    settle(state)
    small = page.slide_view.reading.font().pointSizeF()
    page.resize(1750, 1050)
    state.change_settings(theme="dark")
    settle(state)
    assert page.slide_view.reading.font().pointSizeF() > 2 * small


def test_the_page_is_the_operators(window, state):
    state.recognizer.operator.set_passphrase("correct horse battery")
    state.access.refresh()
    settle(state)
    state.access.sign_out()
    state.go_to("papers")
    assert "operator" in text_on(dialog(window))
    assert not window.findChildren(PapersPage)


def test_a_long_sentence_shows_whole(state, show):
    seat(state.recognizer, PAIR)
    page = show(PapersPage)
    page.resize(1010, 730)
    type_sentence(page, "The gentle photographer prepared some artworks opposite the supermarket")
    line = find(page, "Sentence", QLineEdit)
    assert 0.7 * line.width() < line.fontMetrics().horizontalAdvance(line.text()) < line.width() - 20
