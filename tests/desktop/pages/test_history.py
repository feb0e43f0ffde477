import csv
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from unittest import mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from sayso.errors import LockedOut
from sayso.scorers.registry import SCORERS
from sayso.vault.records import RecordedScore
from sayso_desktop.pages import history
from sayso_desktop.pages.history import HistoryPage
from sayso_desktop.theme import DARK, LIGHT
from sayso_desktop.view_models.attempts import details
from tests.desktop.choosing import (
    answer_with_path,
    cells,
    click_heading,
    click_point,
    click_row,
    painted_near,
    pick,
    point,
)
from tests.desktop.driving import click, find, settle, text_on, type_into, where
from tests.desktop.fitting import scrolled_in_small_window
from tests.desktop.stocking import THRESHOLD, stocking

SEARCH = "Search names, words and ids"
ODD_NAME = "=<b>Zoë</b>"


@pytest.fixture
def page(state, show):
    with stocking(state.recognizer) as stock:
        ada, zoe = stock.person("Ada"), stock.person(ODD_NAME)
        stock.attempt(ada, "accept", 10, 4, "The purple tiger", days_ago=20)
        stock.attempt(zoe, "reject", -6, 3, "Seven wooden spoons", days_ago=3)
        stock.attempt(ada, "retry", prompt="A quiet farmer", days_ago=2)
        stock.attempt(ada, "accept", 9, 5, "Twelve purple candles")
    return show(HistoryPage)


def test_an_empty_history_says_what_will_be_kept_and_leads_to_verify(state, show, qtbot):
    page = show(HistoryPage)
    assert "for 90 days" in text_on(page)
    assert not find(page, "Export CSV…").isEnabled()
    with qtbot.waitSignal(state.navigation) as went:
        QTest.keyClick(page, Qt.Key.Key_Space)
    assert went.args == ["verify", None]


def test_lists_every_attempt_newest_first(page):
    assert cells(page.attempts.table, "Person") == ["Ada", "Ada", ODD_NAME, "Ada"]
    assert cells(page.attempts.table, "Outcome") == ["Accepted", "Undecided", "Rejected", "Accepted"]
    assert cells(page.attempts.table, "Reason") == ["match", "too noisy", "wrong voice", "match"]
    assert cells(page.attempts.table, "Voice") == ["9.0", "–", "−6.0", "10.0"]
    assert "4 attempts: 2 accepted, 1 rejected, 1 undecided" in text_on(page)


def test_scores_sort_as_numbers_and_keep_the_selection(page):
    click_row(page.attempts.table, 0)
    click_heading(page.attempts.table, "Voice")
    assert cells(page.attempts.table, "Voice") == ["–", "−6.0", "9.0", "10.0"]
    assert page.attempts.table.current.prompt == "Twelve purple candles"


def test_filters_work_together(state, page):
    def prompts():
        settle(state)
        return cells(page.attempts.table, "Prompt")

    type_into(page, SEARCH, "PURPLE")
    assert prompts() == ["Twelve purple candles", "The purple tiger"]
    pick(page, "Period", "Last 7 days")
    assert prompts() == ["Twelve purple candles"]
    type_into(page, SEARCH, "")
    pick(page, "Person", "Ada")
    assert prompts() == ["Twelve purple candles", "A quiet farmer"]
    pick(page, "Outcome", "Rejected")
    assert prompts() == []
    assert not where(page.attempts.plots["voice"], LIGHT.good, 45).any()


def test_coming_for_one_person_drops_the_other_filters(state, page):
    type_into(page, SEARCH, "tiger")
    page.entered(ODD_NAME)
    settle(state)
    assert cells(page.attempts.table, "Prompt") == ["Seven wooden spoons"]


@pytest.mark.parametrize(("theme", "look"), [("light", LIGHT), ("dark", DARK)])
def test_each_score_is_drawn_on_its_side_of_the_threshold(state, page, theme, look):
    state.change_settings(theme=theme)
    settle(state)
    voice, words = page.attempts.plots["voice"], page.attempts.plots["words"]
    assert painted_near(voice, point(voice, 0, 10 - THRESHOLD), look.good)
    assert painted_near(voice, point(voice, 1, -6 - THRESHOLD), look.bad)
    assert painted_near(words, point(words, 1, 3 - THRESHOLD), look.bad)
    assert painted_near(voice, point(voice, 2, 0), look.text)
    assert not painted_near(voice, point(voice, 1, -6 - THRESHOLD), look.good)


def test_a_click_on_a_mark_selects_and_explains_its_attempt(page):
    click_point(page.attempts.plots["voice"], 1, -6 - THRESHOLD)
    assert page.attempts.table.current.name == ODD_NAME
    assert "Voice −6.00 < 2.00" in text_on(page)
    words = page.attempts.plots["words"]
    assert painted_near(words, point(words, 1, 3 - THRESHOLD), LIGHT.text, reach=9)


def test_somebody_deleted_meanwhile_is_not_seen_again_even_for_a_moment(state, page):
    page.left()
    state.recognizer.delete(ODD_NAME)
    settle(state)
    page.entered(None)
    assert not page.attempts.table.rows
    settle(state)
    assert cells(page.attempts.table, "Person") == ["Ada"] * 3


def test_exports_what_is_shown_with_no_formula_in_it(state, page, tmp_path):
    type_into(page, SEARCH, "zoe")
    settle(state)
    click(page, "Export CSV…")
    answer_with_path(page, tmp_path / "attempts")
    settle(state)
    (row,) = csv.DictReader((tmp_path / "attempts.csv").read_text("utf-8-sig").splitlines())
    assert (row["name"], row["outcome"], float(row["voice"])) == ("'" + ODD_NAME, "reject", -6)


def test_rows_say_their_kind_and_why_there_was_no_verdict(state, voices, show):
    recognizer, name, (path, text) = state.recognizer, voices[0].name, voices[0].tests[0]
    recognizer.verify(name, path, text)
    recognizer.identify(path, free_speech=True)
    recognizer.challenge(name).give_up()
    person = recognizer.find(name)
    with stocking(recognizer) as stock:
        stock.lock_out(person.id)
    with pytest.raises(LockedOut):
        recognizer.challenge(name)
    table = show(HistoryPage).attempts.table
    assert cells(table, "Kind") == ["challenge", "challenge", "free speech", "file"]
    assert cells(table, "Reason")[:2] == ["locked out", "no answer"]


def test_an_attempt_is_found_by_its_id_and_shows_what_it_was_for_as_text(state, page):
    asked = state.recognizer.challenge("Ada", purpose="Deploy <b>now</b>  please")
    asked.give_up()
    state.recognizer.record_action_error(asked.id, "the door is stuck")
    page.entered(None)
    settle(state)
    type_into(page, SEARCH, asked.id)
    settle(state)
    assert cells(page.attempts.table, "Asked for") == ["Deploy <b>now</b> please"]
    click_row(page.attempts.table, 0)
    assert all(text in text_on(page) for text in (asked.id, "Deploy <b>now</b> please", "the door is stuck"))


def test_each_method_is_named_as_its_scorer_labels_it(page):
    methods = {scorer.name: RecordedScore(1, 0) for scorer in SCORERS} | {"retired": RecordedScore(-1, 0)}
    text = details(replace(page.attempts.table.rows[0], methods=methods))
    assert all(f"{scorer.label} 1.0," in text for scorer in SCORERS)
    assert "retired −1.0\n" in text  # no method has a threshold of its own to fail


def test_a_days_attendance_is_shown_and_exported(state, show, tmp_path):
    yesterday = date.today() - timedelta(1)
    with stocking(state.recognizer) as stock:
        ada, zoe = stock.person("Ada"), stock.person(ODD_NAME)
        for person, outcome, hour in [
            (ada, "accept", 9),
            (zoe, "reject", 10),
            (zoe, "accept", 11),
            (ada, "accept", 17),
        ]:
            with mock.patch("time.time", return_value=datetime.combine(yesterday, time(hour)).timestamp()):
                stock.attempt(person, outcome, 5, 5)
    page = show(HistoryPage)
    page.tabs.setCurrentIndex(1)
    settle(state)
    assert not find(page, "Export CSV…").isEnabled()
    click(page, "Earlier")
    settle(state)
    table = page.attendance.table
    assert [cells(table, title) for title in ("Person", "First", "Last", "Times")] == [
        ["Ada", ODD_NAME],
        ["09:00:00", "11:00:00"],
        ["17:00:00", "11:00:00"],
        ["2", "1"],
    ]
    click(page, "Export CSV…")
    answer_with_path(page, tmp_path / "day")
    settle(state)
    rows = csv.DictReader((tmp_path / "day.csv").read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["last"]) for row in rows] == [
        ("Ada", f"{yesterday} 17:00:00"),
        ("'" + ODD_NAME, f"{yesterday} 11:00:00"),
    ]


def test_fits_a_small_window_without_scrolling(state, page, window):
    assert not scrolled_in_small_window(window, "history")


def test_a_long_history_is_read_to_its_end_and_its_one_outlier_drawn(state, show, monkeypatch):
    monkeypatch.setattr(history, "_BATCH", 250)
    with stocking(state.recognizer) as stock:
        ada = stock.person("Ada")
        for number in range(900):
            stock.attempt(ada, "accept", 30 if number == 123 else 5 + number % 3, 4)
    page = show(HistoryPage)
    assert "900 attempts: 900 accepted" in text_on(page)
    assert painted_near(
        page.attempts.plots["voice"], point(page.attempts.plots["voice"], 123, 30 - THRESHOLD), LIGHT.good
    )
