from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStyleHints

from sayso.system import settings
from sayso_desktop.theme import DARK, LIGHT, colours
from tests.desktop.driving import where

# Linear RGB as seen without one kind of cone (Machado, Oliveira and Fernandes, 2009).
PROTANOPIA = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
DEUTERANOPIA = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]

looks = pytest.mark.parametrize("look", [LIGHT, DARK], ids=["light", "dark"])


def linear(colour):
    rgb = np.array(QColor(colour).getRgbF()[:3])
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    darker, lighter = sorted(linear(colour) @ [0.2126, 0.7152, 0.0722] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


@looks
def test_all_text_has_the_contrast_that_wcag_asks_for(look):
    assert contrast("black", "white") == pytest.approx(21)
    assert contrast("white", look.button) >= 4.5
    for ink in (look.text, look.muted, look.accent, look.good, look.bad, look.warning):
        for paper in (look.window, look.sidebar, look.card, look.good_card, look.bad_card, look.warning_card):
            assert contrast(ink, paper) >= 4.5, (ink, paper)


@looks
@pytest.mark.parametrize("eye", [PROTANOPIA, DEUTERANOPIA], ids=["protanopia", "deuteranopia"])
def test_good_bad_and_accent_stay_apart_for_the_colour_blind(look, eye):
    seen = [
        255 * np.clip(eye @ linear(colour), 0, 1) ** (1 / 2.2)
        for colour in (look.good, look.bad, look.accent)
    ]
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 50


def test_a_change_of_theme_repaints_pages_and_plots_and_is_remembered(window, voices):
    for choice, look, other in (("dark", DARK, LIGHT), ("light", LIGHT, DARK)):
        window.state.change_settings(theme=choice)
        assert settings.load().theme == choice
        assert where(window.page.stage.waveform, look.card, 0).mean() > 0.9
        assert where(window, look.sidebar, 0).mean() > 0.1
        assert where(window, other.card, 0).mean() < 0.01


def test_the_system_theme_follows_the_system_and_a_chosen_one_does_not(state, qapp, monkeypatch):
    def system_turns(scheme):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)

    system_turns(Qt.ColorScheme.Dark)
    assert colours() is LIGHT
    state.change_settings(theme="system")
    assert colours() is DARK
    system_turns(Qt.ColorScheme.Light)
    assert colours() is LIGHT
