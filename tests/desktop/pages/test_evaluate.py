import csv
import json
import shutil

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox

from sayso.audio.files import read
from sayso.evaluation.metrics import deviates
from sayso_desktop.pages.evaluate import EvaluatePage
from sayso_desktop.plots.confusion import Confusion
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models.tradeoff import trade_off
from sayso_desktop.widgets.threshold_view import ThresholdView
from sayso_resources import FOLDER
from tests.desktop.choosing import (
    answer_with_path,
    cells,
    click_row,
    drag,
    figure,
    from_menu,
    open_tab,
    painted_near,
    pick,
    point,
)
from tests.desktop.driving import click, drop, find, pixels, settle, text_on, where
from tests.evaluation.corpora import hiss

CONDITION = "Condition of the test recordings"


@pytest.fixture
def thresholds(state):
    """Over scores that overlap: 100 right ones from 0.5 up in steps of 1, and 100 wrong ones from −79.5."""
    view = ThresholdView()
    levels = {"convenient": 5.0, "standard": 15.0, "strict": 40.0}
    view.show_trade_offs(
        {("fused", "impostor"): trade_off(np.arange(100) + 0.5, np.arange(100) - 79.5, levels)}
    )
    view.resize(812, 420)
    view.show()
    settle(state)
    return view


def errors(view):
    return [int(figure(view, name).split(", ")[1].split()[0]) for name in ("Right refused", "Wrong accepted")]


def test_the_levels_put_the_threshold_where_they_have_it(thresholds):
    assert figure(thresholds, "Right refused") == "15.0%, 15 of 100"
    assert figure(thresholds, "Wrong accepted") == "5.00%, 5 of 100"
    click(thresholds, "Strict")
    assert errors(thresholds) == [40, 0]
    click(thresholds, "Equal error")
    assert errors(thresholds) == [10, 10]


def test_dragging_the_threshold_moves_its_line_the_errors_and_the_dot(thresholds):
    plot, det = thresholds.distributions, thresholds.det
    assert not painted_near(plot, point(plot, -15, -0.3), LIGHT.series[1])
    drag(plot, point(plot, 15, 0.5), point(plot, 4, 0.5))
    assert errors(thresholds) == [4, 16]
    assert painted_near(det, point(det, *deviates([0.16, 0.04])), LIGHT.text, reach=1)
    drag(plot, point(plot, 4, 0.5), point(plot, -20, 0.5))
    assert errors(thresholds) == [0, 40]
    assert painted_near(plot, point(plot, -20, 0.5), LIGHT.text)
    assert painted_near(plot, point(plot, -15, -0.3), LIGHT.series[1])
    assert not find(thresholds, "Standard").isChecked()


def test_the_threshold_also_follows_the_det_curve_and_the_keys(thresholds):
    det = thresholds.det
    drag(det, point(det, -2, -1), point(det, *deviates([0.18, 0.02])))
    assert errors(thresholds) == [2, 18]
    for _ in range(30):
        QTest.keyClick(thresholds.distributions, Qt.Key.Key_PageUp)
    assert errors(thresholds) == [100, 0]


def test_both_distributions_can_be_seen_where_they_overlap(thresholds):
    plot = thresholds.distributions
    drag(plot, point(plot, 15, 0.5), point(plot, 30, 0.5))
    assert painted_near(plot, point(plot, 10, 0.3), LIGHT.accent)
    drag(plot, point(plot, 30, 0.5), point(plot, -5, 0.5))
    assert painted_near(plot, point(plot, 10, -0.3), LIGHT.series[1])


def test_one_mistake_among_a_thousand_speakers_is_shown_with_names_and_its_count(state):
    matrix, counts = Confusion(), 5 * np.eye(1000, dtype=int)
    counts[900, 100] = 7
    matrix.resize(500, 260)
    matrix.show()
    matrix.show_counts([f"p{number}" for number in range(1000)], counts)
    names = [text.split()[0] for _, text in matrix.item.getAxis("left")._tickLevels[0]]
    row, column = names.index("p900") + 0.5, names.index("p100") + 0.5
    numbers = {(item.x(), item.y()): item.toPlainText() for item in matrix.item.items[1:] if item.isVisible()}
    assert numbers[column, row] == "7"
    at = point(matrix, column - 0.4, row)
    red, _, blue = pixels(matrix)[at.y(), at.x()]
    assert red > blue + 40


def test_who_was_found_is_shown_before_measuring_with_any_doubt(state, show, tmp_path):
    for name in ("york/Anna", "york/Ben", "hull/Cal", "hull/Dee"):
        hiss(tmp_path / name / "1.wav")
    page = show(EvaluatePage)
    drop(page, [tmp_path])
    settle(state)
    assert cells(page.roster.people.table, "speaker") == ["hull", "york"]
    assert "The inner ones might be the people" in text_on(page)
    assert "hull/Cal/1.wav,hull,,Cal" in text_on(page)


def test_a_folder_that_is_no_corpus_is_explained(state, show, tmp_path):
    page = show(EvaluatePage)
    QTest.keyClick(page, Qt.Key.Key_Space)
    answer_with_path(page, tmp_path)
    settle(state)
    assert str(tmp_path) in page.notice.text()
    assert "Drop a corpus here" in text_on(page)


def test_cancelling_leaves_the_page_ready_to_begin_again(state, show):
    page = show(EvaluatePage)
    click(page, "Try the demo voices")
    settle(state)
    click(page, "Evaluate")
    assert not find(page, "Open").isEnabled()
    click(page, "Cancel")
    settle(state)
    assert cells(page.roster.people.table, "speaker") == ["Cori", "John", "LJ"]
    assert find(page, "Evaluate").isEnabled()
    assert not page.tabs.isVisible()
    assert not page.notice.text()


def test_every_view_fits_the_smallest_window_with_no_column_clipped(state, window):
    window.resize(800, 480)
    state.go_to("evaluate")
    page = window.page
    click(page, "Try the demo voices")
    settle(state)

    def scrolling():
        settle(state)
        shown = [area for area in page.findChildren(QAbstractScrollArea) if area.isVisible()]
        frames = [area for area in shown if area.isAncestorOf(page.tabs)]
        assert frames
        sideways = [area for area in shown if area.horizontalScrollBar().isVisible()]
        return sideways + [area for area in frames if area.verticalScrollBar().maximum()]

    assert not scrolling()
    click(page, "Evaluate")
    settle(state)
    for tab in ("Summary", "Threshold", "Speakers", "Confusions", "Worst errors", "All figures"):
        open_tab(page.tabs, tab)
        assert not scrolling(), tab
    titles = find(page, "Table", QComboBox)
    for title in map(titles.itemText, range(titles.count())):
        pick(page, "Table", title)
        assert not scrolling(), title
    assert window.size().toTuple() == (800, 480)


def test_a_mislabelled_recording_is_found_heard_and_reported(state, show, tmp_path, played):
    corpus = shutil.copytree(FOLDER / "demo", tmp_path / "corpus")
    manifest = corpus / "utterances.tsv"
    manifest.write_text(manifest.read_text().replace("lj-test-2.opus\tLJ\tf", "lj-test-2.opus\tCori\tf"))
    (corpus / "cori-test-3.opus").write_text("cut short")
    page = show(EvaluatePage)
    drop(page, [corpus])
    settle(state)
    assert "3 speakers and 8 test recordings" in text_on(page)
    QTest.keyClick(page, Qt.Key.Key_Space)
    settle(state)
    assert figure(page, "Identified correctly").startswith("87.5%")
    assert cells(page.speakers.table, "mostly as") == ["LJ", "", ""]
    assert not state.recognizer.people()

    open_tab(page.tabs, "Threshold")
    assert figure(page, "Right refused").endswith("of 8")
    pick(page, "Score", "Words: other sentences")
    assert where(page.thresholds.distributions, LIGHT.series[1], 45).any()

    open_tab(page.tabs, "Worst errors")
    click_row(page.worst.table, 0)
    assert cells(page.worst.table, "Recording")[0] == "lj-test-2.opus"
    for button, name in (("Play", "lj-test-2.opus"), ("Play the claimed voice", "cori-enroll-1.opus")):
        click(page, button)
        settle(state)
        np.testing.assert_array_equal(played[-1], read(corpus / name))

    open_tab(page.tabs, "All figures")
    pick(page, "Table", "Telling voices apart")
    assert "All methods fused" in cells(page.tables.view.table, "method")
    assert cells(page.left_out.table, "file") == ["cori-test-3.opus"]

    for item in ("Report…", "Table of scores…", "Figures as JSON…"):
        from_menu(page, "Save", item)
        answer_with_path(page, tmp_path / "saved")
        settle(state)
    assert json.loads((tmp_path / "saved.json").read_bytes())["trials"]["genuine"] == 8
    assert "<svg" in (tmp_path / "saved.html").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "saved.csv").read_text("utf-8-sig").splitlines()))
    assert sum(row["kind"] == "genuine" for row in rows) == 8

    pick(page, CONDITION, "Tests in noise")
    assert not page.tabs.isVisible()  # the figures are not those of this condition
    pick(page, CONDITION, "Tests as recorded")
    assert page.tabs.isVisible()
