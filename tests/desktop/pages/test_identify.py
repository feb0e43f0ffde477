import pytest

from sayso.arrays import RATE
from sayso.audio import files
from sayso_desktop.pages.identify import IdentifyPage
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models.turn import Phase
from tests.desktop.driving import click, drop, settle, text_on, wait_until, where
from tests.desktop.speaker import listens


@pytest.fixture
def page(show, voices):
    return show(IdentifyPage)


def test_with_nobody_enrolled_it_says_so(show):
    assert "Nobody is enrolled yet" in text_on(show(IdentifyPage))


def test_the_ranking_moves_during_free_speech_and_ends_in_a_name(page, speaker, voices):
    samples = files.read(voices[1].tests[2][0])
    click(page, "Start")
    assert listens(page.stage) == ""
    speaker.utter(samples[: 5 * RATE // 2])
    wait_until(page.plot.accessibleDescription)
    assert page.stage.phase == Phase.LISTENING
    assert page.state.recognizer.history() == []
    speaker.say(page.stage, samples[5 * RATE // 2 :])
    assert f"This is {voices[1].name}" in text_on(page)
    assert page.plot.accessibleDescription().startswith(voices[1].name)
    assert where(page.plot, LIGHT.good).mean() > 0.02


def test_a_stranger_is_unknown(page, speaker, voices):
    click(page, "Start")
    speaker.say(page.stage, files.read(voices[2].tests[1][0]))
    assert "Unknown speaker" in text_on(page)
    assert not where(page.plot, LIGHT.good).any()


def test_asking_for_a_sentence_stops_a_replay(page, speaker, voices):
    (recording, text), (_, new_text), _ = voices[0].tests
    click(page, "Ask for a sentence")
    speaker.answer(page.stage, recording, text)
    assert f"This is {voices[0].name}" in text_on(page)
    speaker.answer(page.stage, recording, new_text)
    assert page.outcome.finding.headline == "Wrong words"
    assert not where(page.plot, LIGHT.good).any()


def test_a_dropped_recording_is_identified_and_a_broken_one_named(page, voices, tmp_path):
    drop(page, [voices[0].tests[0][0]])
    settle(page.state)
    assert f"This is {voices[0].name}" in text_on(page)
    (tmp_path / "notes.wav").write_text("no sound")
    drop(page, [tmp_path / "notes.wav"])
    settle(page.state)
    assert "notes.wav" in page.notice.text()
    assert "This is" not in text_on(page)
