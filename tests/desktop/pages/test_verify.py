import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

from sayso.arrays import RATE
from sayso.audio import degrade, files
from sayso.decision.verdict import Reason
from sayso.errors import SystemFault
from sayso.vault.locks import FAILURES_ALLOWED
from sayso_desktop.pages.verify import VerifyPage
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.button import Button
from tests.desktop.choosing import LEFT, open_tab, painted_near, point
from tests.desktop.driving import (
    click,
    dialog,
    find,
    lit,
    press,
    settle,
    text_on,
    type_into,
    wait_until,
    where,
)
from tests.desktop.speaker import hush, listens


@pytest.fixture
def page(show, voices):
    return show(VerifyPage, voices[0].name)


def marker_of(line):
    """The colour of a score's marker as drawn, and on which side of the threshold it stands."""
    threshold = where(line.plot, LIGHT.text, 40).sum(axis=0).argmax()
    [(tone, columns)] = [
        (tone, np.flatnonzero(found.any(axis=0)))
        for tone in ("good", "bad")
        if (found := where(line.plot, LIGHT.of(tone))).any()
    ]
    return tone, "right" if columns.mean() > threshold else "left"


def rate(phoneme):
    return phoneme.score / (phoneme.end_s - phoneme.start_s)


def test_with_nobody_enrolled_it_leads_to_enrolling(window):
    assert "Nobody is enrolled yet" in text_on(window.page)
    click(window.page, "Enrol someone")
    assert window.page.accessibleName() == "Enrol"


def test_the_right_person_is_accepted_and_the_plots_show_why(page, speaker, voices):
    assert not where(page.evidence, LIGHT.good).any()
    speaker.answer(page.stage, *voices[0].tests[0])
    settle(page.state)
    assert f"Accepted: this is {voices[0].name}" in text_on(page)
    assert where(page.outcome, LIGHT.good).sum() > 300
    assert marker_of(page.evidence.voice) == marker_of(page.evidence.words) == ("good", "right")
    assert where(page.evidence.trace, LIGHT.accent).any(axis=0).mean() > 0.4
    assert not where(page.stage.prompt, LIGHT.bad).any()
    [attempt] = page.state.recognizer.history()
    assert (attempt.live, attempt.outcome, attempt.prompt) == (True, "accept", voices[0].tests[0][1])


def test_the_contributions_name_both_papers_and_sum_to_the_voice_score(page, speaker, voices):
    speaker.answer(page.stage, *voices[0].tests[0])
    open_tab(page.evidence.tabs, "What made")
    plot = page.evidence.contributions
    *steps, total = (part.rsplit(" ", 1) for part in re.split(r"(?<=\d), ", plot.accessibleDescription()))
    assert "Matsui and Furui" in steps[0][0]
    assert "Fakotakis" in steps[1][0]
    assert sum(float(amount.replace("−", "-")) for _, amount in steps) == pytest.approx(float(total[1]))
    assert page.evidence.voice.reading.text().startswith(f"✓ {total[1]},")
    assert painted_near(plot, point(plot, 0.9 * float(total[1]), len(steps)), LIGHT.accent)


def test_the_tier_marks_explains_and_plays_each_phoneme(page, speaker, voices, played):
    speaker.answer(page.stage, *voices[0].tests[0])
    settle(page.state)
    tier, name = page.alignment.tier, voices[0].name
    best = max(tier.phonemes, key=rate)
    at = point(tier, (best.start_s + best.end_s) / 2, 4)
    assert painted_near(tier, at, LIGHT.good)
    QTest.mouseMove(tier, at)
    assert re.fullmatch(rf"/{best.label}/ in “\w+” speaks for {name} \(.* \+.*\)\.", page.stage.status.text())
    QTest.mouseClick(tier, LEFT, pos=at)
    samples = page.stage.take.samples
    assert samples[round(best.start_s * RATE) : round(best.end_s * RATE)].tobytes() in played[0].tobytes()
    assert len(played[0]) / RATE < best.end_s - best.start_s + 0.05

    penguin = tier.words[2]
    QTest.mouseClick(tier, LEFT, pos=point(tier, (penguin.start_s + penguin.end_s) / 2, tier.height() - 5))
    assert page.stage.status.text().startswith("“penguin” was heard.")
    assert len(played[1]) / RATE == pytest.approx(penguin.end_s - penguin.start_s, abs=0.05)

    speaker.answer(page.stage, *voices[2].tests[0])
    worst = min(tier.phonemes, key=rate)
    below_px = tier.height() - 2 * tier.metrics.height() - 3
    assert painted_near(tier, point(tier, (worst.start_s + worst.end_s) / 2, below_px), LIGHT.bad)


def test_nobody_is_chosen_among_several_until_a_name_is_typed(window, speaker, voices):
    page = window.page
    click(page, "Start")
    assert (page.person.text(), page.notice.text()) == ("", "Type a name first.")
    type_into(page, "Person to verify", "Zed")
    click(page, "Start")
    assert page.notice.text() == "Nobody is enrolled as “Zed”."
    for key in ("O", "H", "Return"):
        press(window, key)
    assert page.person.text() == voices[1].name
    page.person.clear()
    page.person.setFocus()
    for key in (*voices[0].name, "Space"):
        press(window, key)
    assert listens(page.stage)
    assert page.person.text() == voices[0].name


def test_the_next_person_just_types_and_costs_the_last_no_try(window, speaker, voices):
    window.state.go_to("verify", voices[0].name)
    settle(window.state)
    page = window.page
    page.setFocus()
    for key in ("Z", "Return"):
        press(window, key)
    assert page.notice.text().lower() == "nobody is enrolled as “z”."
    page.setFocus()
    for key in (*voices[1].name, "Space"):
        press(window, key)
    listens(page.stage)
    assert page.person.name == voices[1].name


def test_a_second_space_settles_for_a_name_that_begins_another(window, speaker, voices):
    name = voices[0].name
    window.state.recognizer.rename(voices[1].name, f"{name} Lee")
    window.state.go_to("verify")
    settle(window.state)
    for key in (*name, "Space"):
        press(window, key)
    assert window.page.idle
    press(window, "Space")
    listens(window.page.stage)
    assert window.page.person.text() == name


def test_a_sentence_that_nobody_listens_to_is_taken_away(page, speaker):
    click(page, "Start")
    speaker.say(page.stage, hush(1))
    assert "Please try again" in text_on(page.outcome)
    assert page.stage.prompt.accessibleName() == "Press Space for a new sentence."


def test_the_only_person_needs_no_typing(show, state, voices):
    state.recognizer.delete(voices[1].name)
    assert show(VerifyPage).person.name == voices[0].name


def test_lost_sound_is_a_retry_that_costs_no_try(page, speaker, voices):
    recording, text = voices[0].tests[0]
    speaker.will_be_asked(text)
    click(page, "Start")
    listens(page.stage)
    speaker.drop_sound()
    speaker.say(page.stage, files.read(recording))
    assert "lost some of the sound" in text_on(page.outcome)
    assert page.state.recognizer.person(voices[0].name).failures == 0


def test_no_message_and_no_verdict_moves_the_button(page, speaker, voices):
    def place():
        settle(page.state)
        return page.stage.button.mapTo(page, page.stage.button.rect().bottomRight())

    before = place()
    speaker.answer(page.stage, *voices[2].tests[0])
    assert place() == before
    page.notice.say("A long message. " * 30)
    wait_until(lambda: page.notice.height() > 50)
    assert place() == before


def test_an_impostor_fails_on_the_voice(page, speaker, voices):
    speaker.answer(page.stage, *voices[2].tests[0])
    assert "Not accepted" in text_on(page)
    assert marker_of(page.evidence.voice) == ("bad", "left")
    assert marker_of(page.evidence.words) == ("good", "right")


def test_a_replay_fails_on_the_words(page, speaker, voices):
    (recording, _), (_, new_text), _ = voices[0].tests
    speaker.answer(page.stage, recording, new_text)
    assert "Not accepted" in text_on(page)
    assert marker_of(page.evidence.words) == ("bad", "left")


def test_a_wrong_word_is_marked_in_the_sentence(page, speaker, voices):
    recording, text = voices[0].tests[0]
    speaker.answer(page.stage, recording, text.replace("penguin", "magician"))
    assert "magician" in page.stage.prompt.accessibleDescription()
    assert where(page.stage.prompt, LIGHT.bad).any()


def test_words_and_vowels_light_up_while_they_are_said(page, speaker, voices):
    recording, text = voices[0].tests[0]
    speaker.will_be_asked(text)
    click(page, "Start")
    assert listens(page.stage) == text
    assert not lit(page.stage.prompt).any()
    speaker.utter(files.read(recording)[: 2 * RATE])
    wait_until(lambda: page.stage.prompt.said >= 2)
    assert lit(page.stage.prompt).any()
    assert where(page.stage.prompt, LIGHT.text).any()
    assert where(page.stage.waveform, LIGHT.accent).sum() > 100
    assert page.stage.phase == Phase.LISTENING


def test_faint_noise_gets_advice_and_no_scores(page, speaker):
    click(page, "Start")
    speaker.say(page.stage, hush(1))
    assert page.outcome.finding.headline == "Please try again"
    assert page.outcome.finding.advice in text_on(page)
    assert page.outcome.finding.advice
    assert not where(page.evidence, LIGHT.good).any()


def test_the_last_take_can_be_played_until_the_next_begins(page, speaker, voices, played):
    speaker.answer(page.stage, *voices[0].tests[0])
    click(page, "Play back")
    settle(page.state)
    assert np.array_equal(played[0][: 2 * RATE], files.read(voices[0].tests[0][0])[: 2 * RATE])
    speaker.will_be_asked(voices[0].tests[1][1])
    click(page, "Verify again")
    assert not page.play_back.isVisible()
    assert "Accepted" not in text_on(page)


def test_escape_gives_the_sentence_up_and_judges_nothing(page, speaker):
    click(page, "Start")
    listens(page.stage)
    page.escape()
    settle(page.state)
    assert page.stage.prompt.text == ""
    assert not speaker.microphone_is_open
    [attempt] = page.state.recognizer.history()
    assert (attempt.kind, attempt.reason) == ("challenge", "no answer")
    assert page.state.recognizer.standing(attempt.name).failures == 0


def test_choosing_someone_else_clears_the_verdict(page, speaker, voices):
    speaker.answer(page.stage, *voices[0].tests[0])
    type_into(page, "Person to verify", voices[1].name)
    assert "Accepted" not in text_on(page)
    speaker.answer(page.stage, *voices[1].tests[0])
    assert f"Accepted: this is {voices[1].name}" in text_on(page)


def test_a_close_call_asks_for_one_more_sentence_by_itself(page, speaker, voices, engine, monkeypatch):
    verify, earlier_ones = engine.verify, []

    def undecided_at_first(take, text, voiceprint, level, others, earlier):
        earlier_ones.append(earlier)
        verdict = verify(take, text, voiceprint, level, others, earlier)
        return verdict if earlier is not None else replace(verdict, outcome="retry", reason=Reason.CLOSE_CALL)

    monkeypatch.setattr(engine, "verify", undecided_at_first)
    (first, first_text), (second, second_text), _ = voices[0].tests
    speaker.will_be_asked(first_text, second_text)
    click(page, "Start")
    speaker.say(page.stage, files.read(first))
    assert listens(page.stage) == second_text
    assert "Too close to call" in text_on(page)
    speaker.say(page.stage, files.read(second))
    assert "Accepted" in text_on(page)
    assert earlier_ones[1].reason == Reason.CLOSE_CALL
    click(page, "Get the neural model…")
    settle(page.state)
    assert find(dialog(page), "Download (28 MB)")


def test_takes_are_offered_right_where_they_would_help(window, speaker, voices, tmp_path):
    window.state.go_to("verify", voices[0].name)
    settle(window.state)
    page, (recording, text) = window.page, voices[2].tests[0]
    speaker.answer(page.stage, voices[0].tests[0][0], voices[0].tests[1][1])
    assert "Add takes" not in [
        each.accessibleName() for each in page.findChildren(Button) if each.isVisible()
    ]
    speaker.will_be_asked(text)
    page.stage.press()
    speaker.say(page.stage, degrade.telephone(files.read(recording)))
    assert page.outcome.finding.advice
    click(page, "Add takes")
    settle(window.state)
    assert f"Add takes to {voices[0].name}" in text_on(window)


def test_a_locked_person_is_told_how_long_to_wait_and_gets_no_sentence(page, speaker, voices):
    notices = []
    for _ in range(FAILURES_ALLOWED):
        speaker.answer(page.stage, *voices[2].tests[0])
        settle(page.state)
        notices.append(page.notice.text())
    assert notices[:-1] == [
        f"{left} left before a lock." for left in ("4 tries", "3 tries", "2 tries", "1 try")
    ]
    assert notices[-1].startswith("Now locked")
    click(page, "Try again")
    settle(page.state)
    assert "Try again in" in page.notice.text()
    assert page.stage.prompt.text == ""
    assert not speaker.microphone_is_open


def test_a_fault_while_judging_is_never_an_acceptance(page, speaker, voices, engine, monkeypatch):
    def broken(*_):
        raise SystemFault("A model file is damaged.")

    speaker.answer(page.stage, *voices[0].tests[0])
    monkeypatch.setattr(engine, "verify", broken)
    speaker.answer(page.stage, *voices[0].tests[1])
    assert page.notice.text() == "A model file is damaged."
    assert "Accepted" not in text_on(page)


def test_a_busy_microphone_costs_no_sentence_and_the_next_try_works(page, speaker, voices):
    recording, text = voices[0].tests[0]
    speaker.will_be_asked(text)
    speaker.fault = SystemFault("Another program holds the microphone.")
    click(page, "Start")
    settle(page.state)
    assert page.notice.text() == "Another program holds the microphone."
    speaker.fault = None
    click(page, "Start")
    speaker.say(page.stage, files.read(recording))
    assert "Accepted" in text_on(page)
    assert not page.notice.isVisible()
