import os
import shlex
import sys

import pytest

from sayso.errors import InputError
from sayso.system.command import ExternalCommand

pytestmark = pytest.mark.skipif(os.name != "posix", reason="runs POSIX programs")


def test_it_reads_the_text_and_no_shell_reads_its_words(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert ExternalCommand("tee 'a b' $HOME ; *", 60).run("Zoë\n") is None
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == dict.fromkeys(
        ["a b", "$HOME", ";", "*"], "Zoë\n"
    )
    assert capfd.readouterr() == ("", "Zoë\n")


@pytest.mark.parametrize(
    ("line", "failure"),
    [("true", None), ("sh -c 'exit 3'", "exit status 3"), ("sh -c 'kill -9 $$'", "ended by signal 9")],
)
def test_it_says_how_the_program_failed(line, failure):
    assert ExternalCommand(line, 60).run("x" * 200_000) == failure


def test_the_time_limit_ends_its_children_too(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    line = shlex.join(["sh", "-c", 'sleep 600 > "$0" & wait', str(pipe)])
    assert ExternalCommand(line, 0.3).run("") == "timed out after 0.3 s"
    os.set_blocking(reader, True)
    with os.fdopen(reader) as file:
        assert file.read() == ""  # which returns only once no process holds the other end


def test_a_program_that_has_gone_is_a_failure(tmp_path):
    program = tmp_path / "door"
    program.symlink_to(sys.executable)
    command = ExternalCommand(shlex.quote(str(program)), 60)
    program.unlink()
    assert command.run("") == "did not start: No such file or directory"


@pytest.mark.parametrize(
    ("line", "cause"),
    [(" ", "empty"), ("tee 'a", "no closing quotation"), ("./absent", "no program ./absent")],
)
def test_a_line_that_cannot_run_is_refused_at_once(line, cause):
    with pytest.raises(InputError, match=cause):
        ExternalCommand(line, 60)
