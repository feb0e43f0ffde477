"""The frame around every command: parsing, statuses, and what becomes of errors."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from sayso.cli.parser import COMMANDS
from tests.cli.running import COMMAND, CORI, claim, sayso, sayso_process

GATES = ("ask", "pam", "verify", "identify")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams and signals")


def test_help_lists_every_command_and_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sayso", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert set(COMMANDS) <= set(done.stdout.split())
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "sayso.cli.parser" in imported
    assert not imported & {"numpy", "rich", "PySide6", "sqlite3"}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_explains_itself_but_no_gate_opens_for_that(command):
    result = sayso(command, "--help")
    assert result.out.startswith(f"usage: sayso {command}")
    assert result.status == (2 if command in GATES else 0)


@pytest.mark.parametrize("name", ["-h", "--version", "--json", "--", "", "--no-window"])
def test_no_name_that_looks_like_a_flag_passes_for_an_acceptance(enrolled, name):
    assert sayso("ask", "--", name).status == 2
    if name not in ("--json", "--no-window"):  # these are `ask`'s own, and it needs no name
        assert sayso("ask", name).status == 2


@pytest.mark.parametrize("name", ["--vault=a stranger's", "--level=convenient"])
def test_a_name_chooses_neither_the_vault_nor_the_level(enrolled, name):
    result = sayso("ask", name, "--no-window")
    assert (result.status, result.out) == (2, "")
    assert "two words" in result.err
    assert "Nobody called" in sayso("ask", "Ada", name).err


def test_help_before_a_gate_is_no_acceptance():
    assert sayso("--help", "ask", "Ada").status == 2


def test_version():
    assert sayso("--version").out == f"sayso {version('sayso')}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["enrolment"], "invalid choice"),
        (["verify", "Ada", "take.wav"], "--text"),
        (["people", "--colour"], "--colour"),
        (["history", "--limit", "0"], "above zero"),
        (["history", "--since", "31/03/2026"], "year-month-day"),
        (["people", "--vault", ""], "path is empty"),
        (["evaluate", ""], "path is empty"),
        (["export", ".", "--overwrite"], "is a folder"),
        (["export", "team", "Nobody"], "Nobody called"),
        (["ask", "Ada", "--level", "0.5"], "strict"),
        (["ask", "Ada", "--time-limit", "600"], "expires"),
    ],
)
def test_a_wrong_call_is_named_in_words_and_in_json(arguments, cause):
    result = sayso(*arguments, "--json")
    assert result.status == result.json["status"] == 2
    assert cause in result.err
    assert cause in result.json["error"]


def test_a_bug_is_a_fault_and_shows_no_traceback(enrolled, monkeypatch):
    monkeypatch.setattr("sayso.engine.Engine.verify", lambda *_: 1 / 0)
    result = claim("Cori", CORI.tests[0])
    assert (result.status, result.out) == (5, "")
    assert "ZeroDivisionError" in result.err
    assert "Traceback" not in result.err
    monkeypatch.setenv("SAYSO_DEBUG", "1")
    assert "Traceback" in claim("Cori", CORI.tests[0]).err


def test_ctrl_c_is_no_acceptance(enrolled, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sayso.engine.Engine.verify", interrupt)
    assert claim("Cori", CORI.tests[0]).status == 130


def test_a_reader_that_goes_away_causes_no_noise():
    with subprocess.Popen([*COMMAND, "--version"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 5


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_result_that_cannot_be_written_is_a_fault():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 5
    assert b"No space left" in done.stderr


def in_shell(arguments, redirection, stdin=b""):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


@posix
@pytest.mark.parametrize(
    ("arguments", "redirection", "status"),
    [
        (["people"], ">&-", 0),
        (["people"], "<&- >&- 2>&-", 0),
        (["settings", "--passphrase", "set"], "<&-", 2),
        (["enrolment"], "2>&-", 2),
        (["enrolment"], "2</dev/null", 2),
        (["--help"], "1</dev/null", 5),
        (["people", "--json"], "1</dev/null", 5),
    ],
)
def test_a_closed_stream_changes_no_status_but_a_broken_result_does(arguments, redirection, status):
    done = in_shell(arguments, redirection)
    assert (done.returncode, done.stdout) == (status, b"")
    assert b"Traceback" not in done.stderr
    assert b"Unexpected" not in done.stderr


@posix
def test_a_piped_passphrase_is_the_same_in_every_locale(enrolled, monkeypatch):
    assert sayso("settings", "--passphrase", "set", stdin="mañana por la mañana\n").status == 0
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    as_powershell_sends_it = "mañana por la mañana\r\n".encode("utf-8-sig")
    assert in_shell(["people", "unlock", "Cori"], "", as_powershell_sends_it).returncode == 0


def test_a_huge_limit_is_no_limit(enrolled):
    claim("Cori", CORI.tests[0])
    assert len(sayso("history", "--json", "--limit", 10**30).json) == 1


def main_after(preparation, *arguments):
    program = f"import os, signal, sys\n{preparation}\nfrom sayso.cli import main\nmain()"
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.parametrize("module", ["sayso.cli.process", "argparse", "numpy._core._exceptions", "sqlite3"])
def test_ctrl_c_while_loading_ends_quietly(module):
    hook = f"lambda event, args: event == 'import' and args[0] == {module!r} and signal.raise_signal(2)"
    status, said = main_after(
        f"signal.signal(2, signal.default_int_handler)\nsys.addaudithook({hook})", "people"
    )
    assert (status, said.strip()) in [(130, b""), (130, b"Stopped.")]


@posix
def test_a_signal_that_falls_in_a_finaliser_is_not_lost():
    preparation = """
import time, sayso.cli.parser
class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
sayso.cli.parser._version = lambda _: (Garbage() is None, [time.sleep(0.02) for _ in range(3000)])
"""
    assert main_after(preparation, "--version") == (128 + signal.SIGTERM, b"Stopped.\n")


@posix
@pytest.mark.parametrize(
    "command",
    [
        ["export", "{}/saved.csv"],
        ["vowels", CORI.tests[0][0], "--save", "textgrid", "--out", "{}"],
        ["evaluate", CORI.tests[0][0].parent, "--manifest", "{}/saved.csv"],
    ],
)
def test_sigterm_leaves_neither_a_draft_nor_a_short_file(enrolled, tmp_path, command):
    preparation = f"""
import io
sys.stdin = io.StringIO("a passphrase for the file\\n")
def end_before_renaming(event, args):
    if event == "os.rename" and os.listdir({str(tmp_path)!r}):
        signal.raise_signal(signal.SIGTERM)
sys.addaudithook(end_before_renaming)
"""
    assert main_after(preparation, *(str(word).format(tmp_path) for word in command))[0] == 143
    assert list(tmp_path.iterdir()) == []


def test_the_status_and_the_answer_reach_the_shell(enrolled):
    audio, text = CORI.tests[0]
    result = sayso_process("verify", "John", audio, "--text", text)
    assert (result.status, result.err) == (1, "")
    assert result.out.startswith("Rejected.")


def test_without_a_screen_the_window_is_refused_in_words():
    result = sayso()
    assert result.status == 5
    assert "no screen" in result.err


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_knows_commands_and_their_flags(shell):
    script = sayso("completion", shell).out
    assert all(word in script for word in (*COMMANDS, "--consent", "--time-limit", "convenient"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a recent bash")
def test_bash_completes_a_command():
    script = sayso("completion", "bash").out
    typing = 'COMP_WORDS=(sayso enr); COMP_CWORD=1; _shtab_sayso; echo "${COMPREPLY[@]}"'
    done = subprocess.run(["bash"], input=f"{script}\n{typing}", capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["enroll"]
