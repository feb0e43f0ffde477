from itertools import count
from types import SimpleNamespace

from sayso.diagnostics import demo
from sayso_desktop.theme import LIGHT
from sayso_desktop.view_models import capture
from tests.desktop.driving import click, settle, text_on, where


def test_the_demo_shows_every_step_and_leaves_the_vault_alone(window, played, monkeypatch):
    hasty_clock = SimpleNamespace(monotonic=count().__next__)  # a second passes each time that it is read
    monkeypatch.setattr(capture, "time", hasty_clock)
    click(window.page, "Hear the demo")
    page, shown = window.page, []
    click(page, "Go on by itself")
    for _ in range(demo.STEP_COUNT):
        settle(window.state)
        tone = page.outcome.finding.tone
        assert where(page.outcome, LIGHT.of(tone)).sum() > 300
        assert where(page.stage.waveform, LIGHT.accent).sum() > 100
        assert demo.NOTICE in text_on(page)
        assert window.size().toTuple() == (1024, 640)
        shown.append(page.outcome.finding.headline)
        page.primary()
    assert shown == [
        "Cori is enrolled",
        "John is enrolled",
        "Accepted: this is Cori",
        "Not accepted",
        "Not accepted",
        "This is John",
        "Unknown speaker",
    ]
    assert len(played) == demo.STEP_COUNT
    assert window.page.accessibleName() == "Verify"
    assert window.state.recognizer.people() == window.state.recognizer.history() == []
