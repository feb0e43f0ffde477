import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso_desktop.pages.people import PeoplePage
from sayso_desktop.theme import LIGHT
from tests.desktop.choosing import (
    answer,
    answer_with_path,
    cells,
    click_row,
    from_menu,
    painted_near,
    point,
)
from tests.desktop.driving import click, dialog, drop, find, settle, text_on, type_into, where
from tests.desktop.fitting import scrolled_in_small_window
from tests.desktop.stocking import THRESHOLD, stocking

PASSPHRASE = "correct horse"


@pytest.fixture
def page(state, show):
    with stocking(state.recognizer) as stock:
        ada = stock.person("Ada", ["see me", None])
        stock.person("<i>Bob</i>")
        stock.lock_out(stock.person("Zoë").id)
        stock.attempt(ada, "accept", 10)
        stock.attempt(ada, "reject", -4)
    return show(PeoplePage, "Ada")


def names(state):
    settle(state)
    return [person.name for person in state.recognizer.people()]


def test_with_nobody_the_page_leads_to_enrolling(state, show, qtbot):
    page = show(PeoplePage)
    assert "Nobody is enrolled" in text_on(page)
    assert not find(page, "Export all…").isEnabled()
    with qtbot.waitSignal(state.navigation) as went:
        click(page, "Enrol someone")
    assert went.args == ["enrol", None]


def test_shows_a_persons_takes_coverage_and_scores(page):
    assert "2 takes, 8 s of speech" in text_on(page)
    assert "A short enrolment" in text_on(page)
    assert cells(page.profile.takes, "Take") == ["see me", "(words unknown)"]
    assert page.profile.coverage.phonemes == {"S", "IY", "M"}
    assert where(page.profile.coverage, LIGHT.button).mean() == pytest.approx(3 / 39, rel=0.45)
    plot = page.profile.plot
    assert painted_near(plot, point(plot, 0, 10 - THRESHOLD), LIGHT.good)
    assert painted_near(plot, point(plot, 1, -4 - THRESHOLD), LIGHT.bad)


def test_searching_follows_the_typing_and_never_shows_somebody_else(state, page):
    type_into(page, "Search names", "ZOE")
    settle(state)
    assert cells(page.list, "Name") == ["Zoë"]
    assert "Zoë" in text_on(page.profile)
    assert "1 of 3 people" in text_on(page)
    type_into(page, "Search names", "nobody")
    settle(state)
    assert not page.profile.isVisible()


@pytest.mark.parametrize(("button", "target"), [("Verify", "verify"), ("Add takes", "enrol")])
def test_leads_on_with_the_chosen_person(state, page, qtbot, button, target):
    QTest.keyClick(page.list, Qt.Key.Key_Up)
    settle(state)
    with qtbot.waitSignal(state.navigation) as went:
        click(page, button)
    assert went.args == [target, "<i>Bob</i>"]


def test_somebody_far_down_a_long_list_is_scrolled_to(state, show):
    with stocking(state.recognizer) as stock:
        for number in range(60):
            stock.person(f"Person {number:02}")
    people = show(PeoplePage, "Person 51").list
    assert people.current.name == "Person 51"
    assert people.viewport().rect().contains(people.visualRect(people.currentIndex()).center())


def test_renaming_asks_again_when_the_name_is_in_use(state, page):
    from_menu(page, "More", "Rename…")
    answer(page, "Rename", New_name="ZOË")
    assert "already enrolled" in text_on(dialog(page))
    answer(page, "Rename", New_name=" Ada  Lovelace ")
    assert names(state) == ["<i>Bob</i>", "Ada Lovelace", "Zoë"]
    assert page.list.current.name == "Ada Lovelace"


def test_deleting_needs_a_yes_that_enter_does_not_give(state, page):
    from_menu(page, "More", "Delete…")
    QTest.keyClick(dialog(page), Qt.Key.Key_Return)
    answer(page, "Cancel")
    assert "Ada" in names(state)
    from_menu(page, "More", "Delete…")
    answer(page, "Delete")
    assert cells(page.list, "Name") == names(state) == ["<i>Bob</i>", "Zoë"]


def test_the_list_marks_who_is_locked_until_they_are_unlocked(state, page):
    assert "3 people, 1 locked" in text_on(page)
    assert where(page.list, LIGHT.bad, 40).any()
    click_row(page.list, 2)
    settle(state)
    assert "Locked out for" in text_on(page)
    click(page, "Unlock")
    settle(state)
    assert not state.recognizer.person("Zoë").locked_for_s
    assert "ocked out" not in text_on(page)
    assert not where(page.list, LIGHT.bad, 40).any()


def test_the_list_says_when_each_was_last_accepted(state, page):
    bob = state.recognizer.find("<i>Bob</i>")
    with stocking(state.recognizer) as stock:
        stock.attempt(bob, "accept", days_ago=3)
        stock.attempt(bob, "reject")
    page.entered(None)
    settle(state)
    bob, ada = (
        state.recognizer.history(name, outcome="accept")[0].at.astimezone() for name in (bob.name, "Ada")
    )
    assert cells(page.list, "Last accepted") == [f"{bob:%Y-%m-%d}", f"today {ada:%H:%M}", "–"]


def test_a_small_window_shows_takes_sounds_and_scores_in_turn(state, page, window):
    assert not scrolled_in_small_window(window, "people")
    profile = window.findChild(PeoplePage).profile
    parts = profile.takes, profile.coverage, profile.plot
    for place, part in enumerate(parts):
        profile.tabs.setCurrentIndex(place)
        assert [each for each in parts if each.isVisible()] == [part]
        assert not scrolled_in_small_window(window, "people")


def test_a_backup_restores_history_and_level_into_an_empty_vault(state, voices, show, tmp_path):
    recognizer, page = state.recognizer, show(PeoplePage)
    recognizer.set_level("strict")
    with stocking(recognizer) as stock:
        stock.attempt(recognizer.find(voices[0].name), "accept", 10)
    click(page, "Export all…")
    answer_with_path(page, tmp_path / "all")
    answer(page, "Export", New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    for voice in voices[:2]:
        recognizer.delete(voice.name)
    recognizer.set_level("standard")
    drop(page, [tmp_path / "all.sayso-people"])
    answer(page, "Import", Passphrase_of_the_file=PASSPHRASE)
    assert "Also restored: history, level" in page.notice.text()
    assert (recognizer.level, len(recognizer.history())) == ("strict", 1)


def test_a_take_can_be_heard_but_not_dropped_if_too_little_would_remain(state, page, played):
    click_row(page.profile.takes, 1)
    click(page, "Hear")
    settle(state)
    second = state.recognizer.find("Ada").take_ids[1]
    np.testing.assert_array_equal(played, [state.recognizer.take_samples("Ada", second)])
    click(page, "Drop")
    answer(page, "Drop")
    assert len(cells(page.profile.takes, "Take")) == 1
    click_row(page.profile.takes, 0)
    click(page, "Drop")
    answer(page, "Drop")
    assert "Add a take first" in page.notice.text()
    assert len(cells(page.profile.takes, "Take")) == 1


def test_somebody_deleted_by_another_program_is_reported_and_not_shown(state, page):
    with Recognizer(engine=state.recognizer.engine) as other:
        other.delete("Zoë")
    click_row(page.list, 2)
    settle(state)
    assert "Nobody called “Zoë”" in page.notice.text()
    assert not page.profile.isVisible()


def test_a_person_travels_in_a_file_and_replaces_nobody_unasked(state, voices, show, tmp_path):
    voice, file = voices[0], tmp_path / "team.sayso-people"
    page = show(PeoplePage, voice.name)
    from_menu(page, "More", "Export…")
    answer_with_path(page, tmp_path / "team")
    answer(page, "Export", New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    assert page.notice.text() == f"Exported {voice.name} to {file}."

    click_row(page.profile.takes, 0)
    click(page, "Drop")
    answer(page, "Drop")
    assert cells(page.profile.takes, "Take") == [text for _, text in voice.enrolment[1:]]

    click(page, "Import…")
    answer_with_path(page, file)
    answer(page, "Import", Passphrase_of_the_file="wrong horse")
    assert "not the passphrase" in text_on(dialog(page))
    answer(page, "Import", Passphrase_of_the_file=PASSPHRASE)
    answer(page, "Skip them")
    assert page.notice.text() == f"Skipped {voice.name}."
    assert len(cells(page.profile.takes, "Take")) == len(voice.enrolment) - 1

    drop(page, [file])
    answer(page, "Import", Passphrase_of_the_file=PASSPHRASE)
    answer(page, "Replace")
    assert cells(page.profile.takes, "Take") == [text for _, text in voice.enrolment]
    path, text = voice.tests[0]
    assert state.recognizer.verify(voice.name, path, text)


def test_a_file_that_holds_no_people_is_named_as_such(state, page):
    drop(page, [demo_voices()[0].tests[0][0]])
    answer(page, "Import", Passphrase_of_the_file=PASSPHRASE)
    assert "is not a file of people" in page.notice.text()
