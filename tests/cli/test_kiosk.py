"""`sayso kiosk`: what it asks before it starts, and what it tells other programs."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sayso import Recognizer
from sayso.arrays import RATE
from sayso.cli import kiosk
from sayso.decision.site import SiteCalibration
from sayso.people.visit import Visit
from sayso.system.command import ExternalCommand
from tests.cli.running import CORI, claim, sayso
from tests.support import ROOT
from tests.support.speech import say_aloud, speak
from tests.support.vaults import SCRIPT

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


def test_whoever_starts_it_is_told_of_an_outdated_calibration(guarded, opened):
    with Recognizer() as recognizer:
        recognizer.operator.sign_in(guarded.strip())
        recognizer.set_calibration(SiteCalibration({}, "other models"))
    assert "sayso calibrate" in sayso("kiosk").err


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


def test_the_real_kiosk_outlives_its_sound_server(virtual_mic, engine, tmp_path, monkeypatch):
    """Beside a sound server of its own, which the other tests can spare."""
    with Recognizer(engine=engine) as recognizer:
        recognizer.enroll("Linda", [((speak(text), RATE), text) for text in SCRIPT], consent=True)
        recognizer.operator.set_passphrase("correct horse battery")
    with ExitStack() as stack:

        def start(*command):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes))
            stack.callback(process.terminate)
            return process

        def line_with(words, stream):
            return next(line for line in stream if words in line)

        def press_space():
            print(file=desk.stdin, flush=True)
            return line_with("prompt: ", desk.stdout).removeprefix("prompt: ")

        names = ["ALSA_CONFIG_PATH", "PULSE_CLIENTCONFIG", "PULSE_COOKIE", "PULSE_SERVER", "VIRTUAL_MIC_PID"]
        server = start(
            ROOT / "packaging/with-virtual-mic", "sh", "-c", 'printenv "$@"; exec cat', "-", *names
        )
        for name in names:
            monkeypatch.setenv(name, server.stdout.readline().strip())
        monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
        door = tmp_path / "door"
        desk = start(sys.executable, "-m", "tests.support.kiosk_probe", "--on-accept", f"tee '{door}'")
        assert desk.stdout.readline() == "ready\n"

        press_space()
        os.kill(int(os.environ["VIRTUAL_MIC_PID"]), signal.SIGKILL)
        line_with("sayso: The microphone", desk.stderr)
        room = Path(os.environ["ALSA_CONFIG_PATH"]).parent
        places = (f"{name}={room}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"))
        start("env", *places, "pulseaudio", "-nF", room / "server.pa", "--use-pid-file=no", "--disable-shm")
        while subprocess.run(["pactl", "info"], capture_output=True, check=False).returncode:
            time.sleep(0.05)

        say_aloud(speak(press_space()))
        line = desk.stdout.readline()
        assert (json.loads(line)["name"], json.loads(line)["outcome"]) == ("Linda", "accept")
        desk.terminate()
        assert desk.wait() == 128 + signal.SIGTERM
    assert door.read_text("utf-8") == line
    with Recognizer(engine=engine) as recognizer:
        assert [row.reason for row in recognizer.history()] == ["match", "fault"]
