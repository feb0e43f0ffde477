import csv
import re
import shutil
from dataclasses import replace
from itertools import combinations

import numpy as np
import pyqtgraph as pg
import pytest
import soundfile
from praatio import textgrid
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QSpinBox

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.errors import SystemFault
from sayso.models.demo_voices import demo_voices
from sayso.papers.spotter import Spotter
from sayso.text.lexicon import words
from sayso_desktop.pages.explore import ExplorePage
from sayso_desktop.theme import DARK, LIGHT
from sayso_desktop.view_models.explore import span_of
from sayso_desktop.view_models.focus import Focus
from tests.desktop.choosing import (
    LEFT,
    answer_with_path,
    click_point,
    drag,
    figure,
    from_menu,
    open_tab,
    painted_near,
    pick,
    point,
)
from tests.desktop.driving import (
    click,
    dialog,
    drop,
    find,
    pixels,
    settle,
    text_on,
    type_into,
    wait_until,
    where,
)
from tests.desktop.speaker import hush
from tests.support.vowels import FORMANTS_HZ, vowel

SPEECH, WORDS = demo_voices()[0].tests[0]
OTHER_SPEECH = demo_voices()[1].tests[0][0]
WORDS_FIELD = "Type the words to align them"


@pytest.fixture
def explore(state, show, tmp_path):
    """`explore(path or samples)` opens the page on a sound."""

    def explore(sound):
        if isinstance(sound, np.ndarray):
            soundfile.write(path := tmp_path / "sound.wav", sound, RATE, "FLOAT")
            sound = path
        page = show(ExplorePage)
        drop(page, [sound])
        settle(state)
        return page

    return explore


def spot(page, time_s, lane, up=0.5):
    """The pixel of a moment, some share of the way up a lane."""
    lanes = page.view.timeline.lanes
    box = lanes.tiers.get(lane) or getattr(lanes, lane)
    return QPointF(lanes.x(time_s), box.bottom() - up * box.height()).toPoint()


def press(page, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(page.view.timeline, key, modifier)


def hertz(page, name):
    return float(figure(page, name).removesuffix(" Hz"))


@pytest.mark.parametrize(("theme", "look"), [("light", LIGHT), ("dark", DARK)])
def test_a_tone_is_drawn_at_its_time_and_frequency_in_waveform_and_spectrogram(state, explore, theme, look):
    state.change_settings(theme=theme)
    tone = 0.5 * np.sin(2 * np.pi * 3000 * np.arange(RATE) / RATE)
    page = explore(np.concatenate([np.zeros(RATE), tone, np.zeros(RATE)]))
    for overlay in ("Pitch", "Formants", "Intensity"):
        from_menu(page, "Show", overlay)
    timeline = page.view.timeline
    for time_s, sounding in ((0.9, False), (1.1, True), (1.9, True), (2.1, False)):
        assert painted_near(timeline, spot(page, time_s, "waveform", 0.8), look.text) == sounding
        assert painted_near(timeline, spot(page, time_s, "spectrogram", 3 / 5), look.text) == sounding
    assert not painted_near(timeline, spot(page, 1.5, "spectrogram", 2 / 5), look.text)
    from_menu(page, "Show", "Up to 8 kHz")
    assert painted_near(timeline, spot(page, 1.5, "spectrogram", 3 / 8), look.text)


def test_pitch_and_formants_are_drawn_and_read_out_where_they_are(explore):
    page = explore(np.concatenate([hush(0.3), vowel(FORMANTS_HZ["æ"], 130), hush(0.3)]))
    timeline, pitch = (
        page.view.timeline,
        spot(page, 0.5, "spectrogram", np.log(130 / 50) / np.log(1100 / 50)),
    )
    assert painted_near(timeline, pitch, LIGHT.accent)
    for formant in FORMANTS_HZ["æ"][1:]:
        assert painted_near(timeline, spot(page, 0.5, "spectrogram", formant / 5000), LIGHT.series[1])
    from_menu(page, "Show", "Pitch")
    assert not painted_near(timeline, pitch, LIGHT.accent)

    drag(timeline, spot(page, 0.35, "waveform"), spot(page, 0.65, "waveform"))
    assert hertz(page, "Pitch") == pytest.approx(130, abs=1)
    assert [hertz(page, f"F{n}") for n in (1, 2, 3)] == pytest.approx(FORMANTS_HZ["æ"], abs=65)
    open_tab(page.view.tabs, "Spectrum")
    spectrum = page.view.spectrum
    assert painted_near(spectrum, point(spectrum, 1700, -50), LIGHT.series[1], reach=5)
    assert where(spectrum, LIGHT.accent, 90).sum() > 200


def test_a_click_on_a_vowel_names_it_plays_it_and_rings_it_on_the_chart(explore, played):
    page = explore(SPEECH)
    longest = max(page.view.exploration.vowels, key=lambda each: each.end_s - each.start_s)
    QTest.mouseClick(page.view.timeline, LEFT, pos=spot(page, span_of(longest).at(0.5), "vowels"))
    assert f"Vowel [{longest.label}]" in text_on(page)
    first, last = round(longest.start_s * RATE), round(longest.end_s * RATE)
    np.testing.assert_array_equal(played, [read(SPEECH)[first:last]])
    chart = page.view.chart
    assert painted_near(chart, point(chart, hertz(page, "F2"), hertz(page, "F1")), LIGHT.series[1], reach=7)


def test_the_chart_lies_like_the_mouth_and_its_dots_lead_to_their_vowels(explore, played):
    page = explore(SPEECH)
    chart = page.view.chart
    close_front, open_back = (point(chart, *FORMANTS_HZ[name][1::-1]) for name in "iɑ")
    assert close_front.x() < open_back.x()
    assert close_front.y() < open_back.y()
    most_open = max(page.view.exploration.vowels, key=lambda each: each.measured.f1_hz)
    click_point(chart, most_open.measured.f2_hz, most_open.measured.f1_hz)
    assert page.view.exploration.selection == span_of(most_open)
    assert len(played) == 1


def test_vowels_only_silences_everything_between_them(explore, played):
    page = explore(SPEECH)
    click(page, "Vowels only")
    samples, inside = read(SPEECH), np.zeros(len(played[0]), bool)
    for each in page.view.exploration.vowels:
        inside[round(each.start_s * RATE) : round(each.end_s * RATE)] = True
    assert not played[0][~inside].any()
    assert np.mean(played[0][inside] == samples[inside]) > 0.7


def test_the_keys_and_the_wheel_select_zoom_and_play(explore, played):
    page = explore(SPEECH)
    exploration, timeline = page.view.exploration, page.view.timeline
    press(page, Qt.Key.Key_Right)
    press(page, Qt.Key.Key_Right)
    press(page, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert "Selection with 2 vowels" in text_on(page)
    press(page, Qt.Key.Key_Z)
    assert exploration.viewport.span.length_s == pytest.approx(1.2 * exploration.selection.length_s)
    press(page, Qt.Key.Key_Space)
    second, third = exploration.vowels[1:3]
    assert len(played[0]) == round((third.end_s - second.start_s) * RATE)
    press(page, Qt.Key.Key_A)
    at, none = QPointF(spot(page, 1, "waveform")), Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(timeline, wheel)
    assert exploration.viewport.span.length_s < exploration.sound.duration_s / 2
    assert timeline.lanes.time_s(at.x()) == pytest.approx(1, abs=0.01)


def test_the_papers_spotter_can_take_the_networks_place(explore):
    page = explore(SPEECH)
    before = pixels(page.view.timeline)
    from_menu(page, "Show", "Paper's spotter")
    assert list(map(span_of, page.view.exploration.vowels)) == list(
        map(span_of, Spotter.shipped(2).spot(read(SPEECH)))
    )
    row = spot(page, 0, "vowels").y()
    assert (pixels(page.view.timeline)[row] != before[row]).any()
    nasal = next(each for each in page.view.exploration.classes if each.label == "nasal")
    at = spot(page, span_of(nasal).at(0.5), "classes", 0.1)
    red, green, _ = pixels(page.view.timeline)[at.y(), at.x()]
    assert red > green + 15  # pink, where vowels are blue


def test_every_export_opens_again(state, explore, tmp_path):
    page = explore(SPEECH)
    vowels = page.view.exploration.vowels
    for action in find(page, "Export").menu().actions():
        if action.text():
            from_menu(page, "Export", action.text())
            answer_with_path(page, tmp_path / "ünï code")
            settle(state)
    saved = (tmp_path / "ünï code").with_suffix
    grid = textgrid.openTextgrid(str(saved(".TextGrid")), includeEmptyIntervals=False)
    assert [entry.label for entry in grid.getTier("vowels")] == [each.label for each in vowels]
    assert {"vowel", "nasal"} <= {entry.label for entry in grid.getTier("classes")}
    assert len(saved(".txt").read_text("utf-8").splitlines()) == len(vowels) >= 10
    rows = list(csv.DictReader(saved(".csv").read_text("utf-8-sig").splitlines()))
    assert [int(row["f1_hz"]) for row in rows] == [round(each.measured.f1_hz) for each in vowels]
    assert QImage(str(saved(".png"))).width() >= page.view.timeline.width()
    np.testing.assert_allclose(read(saved(".wav")), read(SPEECH), atol=1e-3)


def test_an_export_to_a_full_disk_leaves_the_old_file_whole(state, explore, tmp_path):
    resource = pytest.importorskip("resource")
    page, folder, limits = explore(SPEECH), tmp_path / "out", resource.getrlimit(resource.RLIMIT_FSIZE)
    folder.mkdir()
    for text, name in (
        ("Vowel measurements as CSV…", "a.csv"),
        ("Picture…", "a.png"),
        ("Sound as WAV…", "a.wav"),
    ):
        (folder / name).write_text("old")
        from_menu(page, "Export", text)
        dialog(page).setOption(QFileDialog.Option.DontConfirmOverwrite)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            answer_with_path(page, folder / name)
            settle(state)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert re.search(f"Cannot write .*{name}|{name} cannot be written", page.notice.text())
    assert [path.read_text() for path in folder.iterdir()] == ["old"] * 3


def test_one_stray_formant_does_not_squash_the_chart(explore):
    view = explore(SPEECH).view
    first, *rest = view.exploration.vowels
    stray = replace(first, measured=replace(first.measured, f1_hz=1900))
    view.chart.show_vowels([stray, *rest], (), {})
    assert view.chart.box.viewRange()[1][1] < 1400
    view.chart.mark(Focus("Now", span_of(stray), [stray], np.empty((0, 2)), is_live=True))
    assert view.chart.box.viewRange()[1][1] < 1400
    view.chart.mark(Focus("Vowel", span_of(stray), [stray], np.empty((0, 2))))
    assert view.chart.box.viewRange()[1][1] > 1900  # selecting it brings it into view
    sung = [replace(each, measured=replace(each.measured, f1_hz=1400)) for each in rest]
    view.chart.show_vowels(sung, (), {})
    assert view.chart.box.viewRange()[1][1] > 1400


def test_the_empty_page_offers_a_voice_for_those_without_a_microphone(state, show):
    page = show(ExplorePage)
    click(page, "Try a synthetic voice")
    settle(state)
    assert where(page.view.timeline, LIGHT.series[1]).sum() > 300


def test_a_file_that_is_no_sound_is_named_and_costs_nothing(state, explore, tmp_path):
    page = explore(SPEECH)
    (tmp_path / "notes.wav").write_text("not sound")
    drop(page, [tmp_path / "notes.wav"])
    settle(state)
    assert "notes.wav" in page.notice.text()
    assert SPEECH.name in text_on(page)


@pytest.mark.parametrize("count", [1, 200, RATE])
def test_silence_of_any_length_can_be_explored_and_exported(state, explore, tmp_path, count):
    page = explore(np.zeros(count, np.float32))
    assert "0 vowels" in text_on(page)
    drag(page.view.timeline, QPoint(70, 40), QPoint(300, 40))
    open_tab(page.view.tabs, "Spectrum")
    assert figure(page, "F1") == "–"
    from_menu(page, "Export", "Praat TextGrid…")
    answer_with_path(page, tmp_path / "quiet")
    settle(state)
    assert page.notice.text().startswith("Saved")


def test_vowels_appear_while_speaking_and_outlive_a_pulled_plug(state, show, speaker):
    page, samples = show(ExplorePage), read(SPEECH)
    QTest.keyClick(page, Qt.Key.Key_Space)
    speaker.utter(samples)
    wait_until(
        lambda: len(page.view.exploration.sound.samples) == len(samples) and page.view.exploration.classes
    )
    assert len(page.view.exploration.vowels) >= 8
    wait_until(lambda: f"{len(page.view.exploration.vowels)} vowels" in text_on(page))
    assert where(page.view.chart, LIGHT.series[1], 45).any()  # the latest vowel is ringed
    assert not find(page, "Export").isEnabled()
    speaker.fault = SystemFault("The microphone was unplugged.")
    settle(state)
    assert page.notice.text() == "The microphone was unplugged."
    np.testing.assert_array_equal(page.view.exploration.sound.samples, samples)
    assert find(page, "Export").isEnabled()
    assert not speaker.microphone_is_open


def test_the_chart_follows_a_held_vowel_as_it_changes(state, show, speaker):
    page = show(ExplorePage)
    click(page, "Start recording")
    chart = page.view.chart
    for said, name in enumerate("iɑ", 1):
        speaker.utter(vowel(FORMANTS_HZ[name], 110, duration_s=1))
        wait_until(lambda said=said: f"{said}.0 s, " in text_on(page))
        assert (hertz(page, "F1"), hertz(page, "F2")) == pytest.approx(FORMANTS_HZ[name][:2], abs=55)
        assert painted_near(
            chart, point(chart, hertz(page, "F2"), hertz(page, "F1")), LIGHT.series[1], reach=8
        )


def test_recorded_vowels_are_those_of_the_same_sound_as_a_file(state, explore, speaker):
    page, samples = explore(SPEECH), read(SPEECH)
    from_file = page.view.exploration
    click(page, "Record")
    speaker.utter(samples)
    wait_until(
        lambda: (
            page.view.exploration is not from_file
            and page.view.exploration.sound.duration_s == from_file.sound.duration_s
        )
    )
    wait_until(lambda: page.view.exploration.classes)
    shown = list(page.view.exploration.classes)
    click(page, "Stop recording")
    settle(state)
    assert page.view.exploration.classes[: len(shown)] == shown
    assert page.view.exploration.classes == from_file.classes
    assert list(map(span_of, page.view.exploration.vowels)) == list(map(span_of, from_file.vowels))


def enter_words(page, text):
    type_into(page, WORDS_FIELD, text)
    QTest.keyClick(page.view.words, Qt.Key.Key_Return)
    settle(page.state)


def names_on(plot):
    """The visible names, each with its box."""
    plot.grab()
    shown = [item for item in plot.box.allChildren() if isinstance(item, pg.TextItem) and item.isVisible()]
    return [(item.toPlainText(), item.sceneBoundingRect()) for item in shown]


def set_ranges(page, floor, ceiling, formants="Follows the pitch"):
    from_menu(page, "Show", "Pitch range and formant ceiling…")
    question = dialog(page)
    find(question, "Lowest pitch", QSpinBox).setValue(floor)
    find(question, "Highest pitch", QSpinBox).setValue(ceiling)
    pick(question, "Formant ceiling", formants)
    click(question, "Measure again")
    settle(page.state)
    return question


def test_words_beside_a_file_become_tiers_that_play_and_go_into_the_textgrid(
    state, explore, played, tmp_path
):
    (tmp_path / "take.txt").write_text(WORDS.replace(" ", "\r\n", 1), encoding="utf-8-sig")
    page = explore(shutil.copy(SPEECH, tmp_path / "take.opus"))
    penguin = page.view.exploration.words[2]
    press(page, Qt.Key.Key_Plus)
    assert "penguin" in dict(names_on(page.view.timeline))
    QTest.mouseClick(page.view.timeline, LEFT, pos=spot(page, span_of(penguin).at(0.5), "words"))
    assert "Word “penguin”" in text_on(page)
    assert len(played[0]) == pytest.approx(span_of(penguin).length_s * RATE, abs=1)

    from_menu(page, "Export", "Praat TextGrid…")
    answer_with_path(page, tmp_path / "take")
    settle(state)
    grid = textgrid.openTextgrid(str(tmp_path / "take.TextGrid"), includeEmptyIntervals=False)
    assert grid.tierNames == ("vowels", "classes", "words", "phonemes", "intensity")
    assert tuple(entry.label for entry in grid.getTier("words")) == words(WORDS)
    inside = [
        each.label for each in grid.getTier("phonemes") if penguin.start_s < each.end - 0.005 < penguin.end_s
    ]
    assert inside[:4] == ["p", "ɛ", "ŋ", "ɡ"]
    loudest = max(grid.getTier("intensity"), key=lambda mark: float(mark.label))
    around = read(SPEECH)[round(loudest.time * RATE) - 160 :][:320]
    assert float(loudest.label) == pytest.approx(20 * np.log10(around.std() / 2e-5), abs=1.5)


def test_typed_words_are_aligned_and_bad_ones_are_named_and_cost_nothing(explore):
    page = explore(SPEECH)
    vowels = page.view.exploration.vowels
    enter_words(page, WORDS)
    assert list(page.view.timeline.lanes.tiers) == ["words", "phonemes", "vowels", "classes"]
    enter_words(page, "the zzyzzq penguin")
    assert "zzyzzq" in page.notice.text()
    assert list(page.view.timeline.lanes.tiers) == ["vowels", "classes"]
    assert page.view.exploration.vowels == vowels


def test_a_transcript_that_cannot_be_read_does_not_keep_its_sound_shut(explore, tmp_path):
    (tmp_path / "take.txt").write_bytes(bytes(range(256)))
    page = explore(shutil.copy(SPEECH, tmp_path / "take.opus"))
    assert "take.txt" in page.notice.text()
    assert page.view.exploration.vowels


def test_the_intensity_curve_falls_as_the_sound_does(explore):
    sound = vowel(FORMANTS_HZ["ɑ"], duration_s=1)
    timeline = explore(np.concatenate([sound, sound / 10])).view.timeline
    loud_db, lanes = 20 * np.log10(sound.std() / 2e-5), timeline.lanes
    for time_s, level_db in ((0.5, loud_db), (1.5, loud_db - 20)):
        assert painted_near(
            timeline, QPointF(lanes.x(time_s), lanes.intensity_y(level_db)).toPoint(), LIGHT.series[2]
        )


def test_ranges_measure_the_sound_again_and_hold_for_the_next(state, explore):
    page = explore(vowel((520, 3700, 4700), 130, upper_hz=(6100, 7300)))
    page.view.exploration.select(0, 0.4)
    set_ranges(page, 300, 600, "8,000 Hz")
    assert figure(page, "Pitch") != "130 Hz"
    assert [hertz(page, f"F{n}") for n in (1, 2, 3)] == pytest.approx((520, 3700, 4700), abs=65)
    drop(page, [SPEECH])
    settle(state)
    assert not [each for each in page.view.exploration.vowels if each.measured.pitch_hz < 290]
    assert "must run upward" in text_on(set_ranges(page, 500, 200))


@pytest.mark.parametrize("size", [(745, 440), (1500, 950)])
def test_the_large_chart_compares_two_voices_with_a_reference_and_overprints_nothing(state, show, size):
    page = show(ExplorePage)
    page.resize(*size)
    drop(page, [SPEECH, OTHER_SPEECH])
    settle(state)
    pick(page, "Reference vowels", "Children")
    chart = page.view.chart
    assert not page.view.timeline.isVisible()
    assert chart.width() > page.width() / 2
    assert all(credit in text_on(page) for credit in ("Hillenbrand", SPEECH.name, OTHER_SPEECH.name))
    assert painted_near(chart.view, point(chart, 3081, 452), LIGHT.muted)  # a child's [i]
    his = page.view.key.other.vowels[0].measured
    assert painted_near(chart.view, point(chart, his.f2_hz, his.f1_hz), LIGHT.good, 60, reach=6)
    names = names_on(chart)
    assert len(names) > 20
    assert not [(one, other) for one, other in combinations(names, 2) if one[1].intersects(other[1])]
    QTest.keyClick(page.view, Qt.Key.Key_Right)
    assert "Vowel [" in text_on(page)


def test_vowels_that_are_kept_are_compared_with_the_next_sounds(state, explore):
    page = explore(SPEECH)
    hers = tuple(page.view.exploration.vowels)
    click(page, "Large chart")
    from_menu(page, "Compare", "Keep these vowels for the next recording")
    drop(page, [OTHER_SPEECH])
    settle(state)
    assert page.view.key.other.vowels == hers
    assert where(page.view.chart, LIGHT.good, 40).any()
    from_menu(page, "Compare", "Stop comparing")
    assert not where(page.view.chart, LIGHT.good, 40).any()


@pytest.mark.parametrize(("confidence", "name"), [(0.95, "æ"), (0.3, "æ?")])
def test_a_doubtful_name_has_a_question_mark_and_a_hollow_dot(explore, confidence, name):
    page = explore(SPEECH)
    vowels, chart = page.view.exploration.vowels, page.view.chart
    longest = max(vowels, key=lambda each: span_of(each).length_s)
    vowels[:] = [replace(longest, label="æ", confidence=confidence)]
    page.view.refresh()
    assert name in dict(names_on(page.view.timeline))
    assert list(dict(names_on(chart))) == [name]
    middle = point(chart, longest.measured.f2_hz, longest.measured.f1_hz)
    assert painted_near(chart.view, middle, LIGHT.card, 12, reach=1) == (name == "æ?")


def test_with_every_tier_the_page_fits_a_window_of_800_by_480(state, show):
    page = show(ExplorePage)
    click(page, "Try a synthetic voice")
    settle(state)
    assert "phonemes" in page.view.timeline.lanes.tiers
    for _ in ("timeline", "large chart"):
        least = page.view.minimumSizeHint()
        assert least.width() <= 715
        assert least.height() <= 350
        click(page, "Large chart")
        settle(state)
