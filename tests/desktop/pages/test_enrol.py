import shutil

import numpy as np
import pytest

from sayso.models.demo_voices import demo_voices
from sayso_desktop.pages.enrol import EnrolPage
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models.turn import Phase
from tests.desktop.driving import click, dialog, drop, find, press, settle, text_on, type_into, where
from tests.desktop.speaker import hush, listens
from tests.support.speech import speak

pytestmark = pytest.mark.usefixtures("seeded_prompts")

CONSENT = "This person agrees to their voice being stored"
CORI, JOHN, LJ = demo_voices()


@pytest.fixture
def page(show):
    return show(EnrolPage)


def fill_in(page, name="Ada"):
    type_into(page, "Name", name)
    click(page, CONSENT)


def bring(page, takes):
    drop(page, [recording for recording, _ in takes])
    settle(page.state)


def labels(page):
    return [page.takes.list.item(row).text() for row in range(page.takes.list.count())]


def test_nothing_is_recorded_without_a_name_and_consent(page, speaker):
    button = find(page, "Start reading")
    place = button.mapTo(page, button.rect().center())
    click(page, "Start reading")
    settle(page.state)
    assert "Type a name first" in text_on(page)
    assert button.mapTo(page, button.rect().center()) == place
    type_into(page, "Name", "Ada")
    click(page, "Start reading")
    settle(page.state)
    assert "needs the person's consent" in text_on(page)
    assert not speaker.microphone_is_open


@pytest.mark.parametrize(
    "keys", ["Tab Space Return", "Tab Space Tab Tab Return", "Tab Space Shift+Tab Enter"]
)
def test_the_form_is_filled_in_by_keyboard(window, speaker, keys):
    for key in f"Ctrl+N A L {keys}".split():
        press(window, key)
    assert listens(window.page.stage)
    assert window.page.draft.name.lower() == "al"


def test_sentences_follow_each_other_until_there_are_enough(window, speaker):
    press(window, "Ctrl+N")
    page, covered = window.page, []
    fill_in(page)
    click(page, "Start reading")
    while not page.draft.complete:
        speaker.read(page.stage)
        assert page.notice.text() == ""
        covered.append(where(page.progress.coverage, LIGHT.button).mean())
    assert 6 <= len(covered) <= 8
    assert 0.1 < covered[0] < covered[1] < covered[-1]
    assert "39 of 39" in text_on(page)
    press(window, "Space")
    settle(page.state)
    assert "Ada is enrolled" in text_on(page)
    assert len(page.state.recognizer.person("Ada").takes) == len(covered)
    press(window, "Space")
    settle(page.state)
    assert window.page.person.name == "Ada"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda samples: np.clip(40 * samples, -1, 1), "loud"),
        (
            lambda samples: samples + np.random.default_rng(0).normal(0, 0.07, len(samples)).astype("f4"),
            "nois",
        ),
        (lambda _: speak("Something else was said here instead of that"), "word"),
    ],
    ids=["clipped", "noisy", "misread"],
)
def test_a_bad_take_is_asked_for_again(page, speaker, spoil, complaint):
    fill_in(page)
    click(page, "Start reading")
    sentence = listens(page.stage)
    speaker.say(page.stage, spoil(speak(sentence)))
    assert complaint in page.notice.text()
    assert labels(page) == []
    assert "Sentence 1 of 8, once more" in text_on(page)
    speaker.read(page.stage)
    assert labels(page) == [f"1.  {sentence}"]
    assert "once more" not in text_on(page)
    assert page.notice.text() == ""


@pytest.mark.parametrize(("sound", "takes"), [(lambda: hush(1), 1), (lambda: speak("Not that at all"), 3)])
def test_it_stops_asking_an_empty_room_or_a_hopeless_one(page, speaker, sound, takes):
    fill_in(page)
    click(page, "Start reading")
    for _ in range(takes):
        speaker.say(page.stage, sound())
    assert page.stage.phase == Phase.IDLE
    assert "Press Space" in page.notice.text()


def test_a_take_can_be_heard_redone_and_dropped(page, speaker, played):
    fill_in(page)
    click(page, "Start reading")
    speaker.read(page.stage)
    speaker.read(page.stage)
    first, second = page.draft.entries
    page.takes.list.setCurrentRow(0)
    click(page, "Hear")
    assert played == [first.take.samples]
    assert page.stage.phase == Phase.IDLE

    click(page, "Redo")
    assert listens(page.stage) == first.text
    page.escape()
    assert page.draft.entries == [first, second]
    click(page, "Redo")
    speaker.read(page.stage)
    assert [entry.text for entry in page.draft.entries] == [first.text, second.text]
    assert page.draft.entries[0] is not first

    click(page, "Drop")
    assert labels(page) == [f"1.  {second.text}"]


def test_an_enrolment_is_led_on_to_its_end_even_if_saved_early(page, speaker):
    fill_in(page)
    click(page, "Start reading")
    while not page.draft.can_save:
        speaker.read(page.stage)
    read = len(page.draft.entries)
    listens(page.stage)
    assert f"Sentence {read + 1} of 8" in text_on(page)
    page.escape()
    assert page.stage.button.accessibleName() == "Read"
    click(page, "Save now")
    settle(page.state)
    click(page, "Read the rest")
    settle(page.state)
    assert page.title.text() == "Add takes to Ada"
    assert 8 <= read + page.draft.wanted <= 9


def test_a_sentence_can_be_skipped(page, speaker):
    fill_in(page)
    click(page, "Start reading")
    sentence = listens(page.stage)
    click(page, "Another sentence")
    assert listens(page.stage) != sentence


def test_dropped_files_wait_for_consent_and_bring_their_words(page, tmp_path):
    for recording, text in CORI.enrolment:
        shutil.copy(recording, tmp_path)
        (tmp_path / f"{recording.stem}.txt").write_text(text, encoding="utf-8-sig")
    (tmp_path / "broken.wav").write_bytes(b"RIFF")
    drop(page, sorted(tmp_path.iterdir()))
    settle(page.state)
    assert page.draft.entries == []
    fill_in(page)
    page.primary()
    settle(page.state)
    assert "broken.wav" in page.notice.text()
    assert len(labels(page)) == len(CORI.enrolment)
    click(page, "Save now")
    settle(page.state)
    takes = page.state.recognizer.person("Ada").takes
    assert [take.text for take in takes] == [text for _, text in CORI.enrolment]


def test_files_meant_for_one_person_never_reach_the_next(page):
    drop(page, [LJ.enrolment[0][0]])
    page.entered(None)
    fill_in(page)
    click(page, "Import recordings…")
    dialog(page).reject()
    settle(page.state)
    assert labels(page) == []


def test_a_take_in_another_voice_is_pointed_out(page):
    fill_in(page)
    bring(page, [*CORI.enrolment[:4], JOHN.enrolment[4]])
    assert ["Another voice?" in label for label in labels(page)] == [False] * 4 + [True]
    assert "another voice" in page.notice.text()


def test_a_voice_enrolled_under_another_name_is_noticed(page, voices):
    fill_in(page)
    bring(page, CORI.enrolment)
    click(page, "Save now")
    settle(page.state)
    assert f"sounds like {CORI.name}" in page.notice.text()


def test_a_name_in_use_adds_takes_only_when_asked_to(page, voices):
    fill_in(page, CORI.name.upper())
    drop(page, [CORI.tests[0][0]])
    assert f"{CORI.name} is already enrolled" in text_on(dialog(page))
    click(dialog(page), "Add takes")
    settle(page.state)
    click(page, "Save now")
    settle(page.state)
    assert f"Added 1 take to {CORI.name}" in text_on(page)
    assert len(page.state.recognizer.person(CORI.name).takes) == len(CORI.enrolment) + 1


def test_another_voice_is_not_added_to_a_person_unasked(show, voices):
    page = show(EnrolPage, CORI.name)
    bring(page, JOHN.tests[:1])
    click(page, "Save now")
    assert f"do not sound like {CORI.name}" in text_on(dialog(page))
    click(dialog(page), "Cancel")
    assert len(page.state.recognizer.person(CORI.name).takes) == len(CORI.enrolment)


def test_takes_survive_a_visit_elsewhere_and_quitting_asks_first(window):
    press(window, "Ctrl+N")
    fill_in(window.page)
    bring(window.page, CORI.enrolment[:2])
    press(window, "Ctrl+1")
    assert where(find(window, "Enrol"), LIGHT.warning).sum() > 20
    assert find(window, "Enrol").accessibleDescription() == "Not saved yet"
    press(window, "Ctrl+3")
    assert len(labels(window.page)) == 2
    window.close()
    assert "2 takes of Ada will be lost" in text_on(dialog(window))
    click(dialog(window), "Cancel")
    assert window.isVisible()
    window.close()
    click(dialog(window), "Quit")
    assert not window.isVisible()


def test_a_long_name_with_markup_stays_text_and_the_window_its_size(window):
    name = "<b>" + "W" * 57
    press(window, "Ctrl+N")
    fill_in(window.page, name)
    bring(window.page, CORI.enrolment)
    assert window.width() == 1024
    click(window.page, "Save now")
    settle(window.state)
    assert f"{name} is enrolled" in text_on(window)
    assert not find(window, "Enrol").accessibleDescription()
    assert window.width() == 1024
