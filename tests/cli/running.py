"""Calling `sayso` as a user does: in this process, which is quick, or as a process of its own."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from sayso.cli import run
from sayso.models.demo_voices import demo_voices
from tests.support.speech import say_aloud

COMMAND = (sys.executable, "-m", "sayso")
CORI, JOHN, LJ = demo_voices()


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out.splitlines()[-1], parse_constant=_refuse)

    @property
    def prompts(self):
        return [
            line.removeprefix("prompt: ") for line in self.out.splitlines() if line.startswith("prompt: ")
        ]

    @property
    def rows(self):
        header, *lines = (line.split("\t") for line in self.out.splitlines())
        return [dict(zip(header, line, strict=True)) for line in lines]


def sayso(*arguments, stdin="", at_terminal=False):
    out, err, typed = io.StringIO(), io.StringIO(), io.StringIO(stdin)
    typed.isatty = lambda: at_terminal
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", typed):
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def sayso_process(*arguments, reply=None):
    """Each prompt that it prints is answered aloud with the samples that `reply` makes of the sentence."""
    command, lines = [*COMMAND, *map(str, arguments)], []
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as err,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=err, encoding="utf-8"
        ) as process,
    ):
        for line in process.stdout:
            lines.append(line)
            if reply and line.startswith("prompt: "):
                say_aloud(reply(line.removeprefix("prompt: ").strip()))
        process.wait()
        err.seek(0)
        return Result(process.returncode, "".join(lines), err.read())


def claim(name, take, *options):
    """`sayso verify` on one of a demo voice's (recording, text) pairs."""
    return sayso("verify", name, take[0], "--text", take[1], *options)


def names_enrolled():
    return [person["name"] for person in sayso("people", "--json").json]


def recordings_of(voice, folder):
    """Copies of the voice's enrolment recordings, each with its words beside it."""
    for audio, text in voice.enrolment:
        shutil.copy(audio, folder)
        (folder / f"{audio.stem}.txt").write_text(text, encoding="utf-8")
    return [folder / audio.name for audio, _ in voice.enrolment]


def move_home(monkeypatch, home):
    """From here on, commands run as if on another machine."""
    monkeypatch.setenv("SAYSO_HOME", str(home))
    monkeypatch.setenv("SAYSO_VAULT", str(home / "vault.sayso"))


def _refuse(constant):
    raise ValueError(f"{constant} is not JSON")
