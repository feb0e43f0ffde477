"""`sayso kiosk`: what it asks before it starts, and what it tells other programs."""

import json
import os
import shlex
from datetime import UTC, datetime

import pytest

from sayso import Recognizer
from sayso.cli import kiosk
from sayso.people.visit import Visit
from sayso.system.command import ExternalCommand
from tests.cli.running import CORI, claim, sayso

posix = pytest.mark.skipif(os.name != "posix", reason="runs POSIX programs")


@pytest.fixture
def opened(monkeypatch):
    """For each kiosk that would have opened, whether its visitors could act as the operator."""
    calls = []
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr(kiosk, "open_kiosk", lambda recognizer, _: calls.append(recognizer.operator.allowed))
    return calls


def visit(attempt_id, outcome="accept"):
    return Visit(attempt_id, datetime.now(UTC), "Zoë; $(x)", None, outcome, "match", "")


def test_it_starts_only_once_a_passphrase_is_set(enrolled, opened):
    refused = sayso("kiosk")
    assert (refused.status, "operator passphrase" in refused.err, opened) == (2, True, [])
    first = sayso("kiosk", stdin="correct horse battery\n")
    assert (first.status, first.out, "recovery code" in first.err) == (0, "", True)
    assert (sayso("kiosk").status, opened) == (0, [False, False])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--on-accept", "./no-such-door"), "no program"),
        (("--level", "convenient"), "operator passphrase"),
        (("--vault", "mistyped.sayso"), "no vault"),
    ],
)
def test_a_wrong_call_is_refused_before_the_screen_is_taken(guarded, opened, options, cause):
    result = sayso("kiosk", *options)
    assert (result.status, cause in result.err, opened) == (2, True, [])


@posix
def test_the_command_reads_the_line_of_each_acceptance_alone(enrolled, tmp_path, capfd):
    command = ExternalCommand(shlex.join(["tee", "-a", str(tmp_path / "door")]), 60)
    with Recognizer() as recognizer, kiosk.Outlet(recognizer, command) as outlet:
        outlet.prompt("A sentence")
        for outcome in ("reject", "retry", "accept"):
            outlet.verdict(visit(outcome, outcome))
    prompt, *lines = capfd.readouterr().out.splitlines(keepends=True)
    assert prompt == "prompt: A sentence\n"
    assert [json.loads(line)["attempt_id"] for line in lines] == ["reject", "retry", "accept"]
    assert (tmp_path / "door").read_text("utf-8") == lines[-1]


@posix
def test_a_command_that_waits_holds_nobody_up_and_its_failure_is_recorded(enrolled, tmp_path, capfd):
    attempt_ids = [claim("Cori", take, "--json").json["attempt_id"] for take in CORI.tests[:2]]
    script = 'until [ -e "$0" ]; do sleep 0.05; done; exit 3'
    command = ExternalCommand(shlex.join(["sh", "-c", script, str(tmp_path / "go")]), 60)
    with Recognizer() as recognizer, kiosk.Outlet(recognizer, command) as outlet:
        for attempt_id in attempt_ids:
            outlet.verdict(visit(attempt_id))
        (tmp_path / "go").touch()
    assert capfd.readouterr().err.count("failed: exit status 3") == 2
    assert [row["action_error"] for row in sayso("history", "--json").json] == ["exit status 3"] * 2
    assert attempt_ids[0] in sayso("history", "--csv").out
