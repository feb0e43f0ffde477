from dataclasses import replace

from sayso.engine import Engine
from sayso.system import settings
from tests.cli.running import sayso


def test_without_a_screen_the_demo_is_printed_and_leaves_nothing_behind():
    result = sayso("demo")
    assert (result.status, result.err) == (0, "")
    assert "synthetic" in result.out
    endings = [
        line.split()[0] for line in result.out.splitlines() if line.startswith("   ") and line[3] != " "
    ]
    verdicts = [word for word in endings if word in ("Accepted:", "Rejected.", "Unknown.")]
    assert verdicts == ["Accepted:", "Rejected.", "Rejected.", "Accepted:", "Unknown."]
    assert not any(settings.data_folder().iterdir())


def test_the_demo_reports_what_the_engine_says_even_when_that_is_wrong(monkeypatch):
    verify = Engine.verify
    monkeypatch.setattr(Engine, "verify", lambda *given: replace(verify(*given), outcome="accept"))
    result = sayso("demo", "--json")
    assert result.status == 5
    assert [step["title"] for step in result.json if not step["as_expected"]] == ["An impostor", "A replay"]
