"""A program of the user's choosing, run without a shell and under a time limit."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

from sayso.errors import InputError

_STDERR = 2


class ExternalCommand:
    def __init__(self, line: str, limit_s: float) -> None:
        """`line` is split into words as a shell would, but nothing in it is expanded."""
        try:
            words = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
        except ValueError as error:
            raise InputError(f"The command {line} cannot be read: {str(error).lower()}.") from error
        if not words:
            raise InputError("The command is empty.")
        program = shutil.which(words[0])
        if program is None:
            raise InputError(f"There is no program {words[0]}, or it is not executable.")
        self._words, self._limit_s = [program, *words[1:]], limit_s

    def run(self, text: str) -> str | None:
        """Give it `text` on stdin, and return what went wrong, if anything. What it prints goes to stderr."""
        try:
            process = subprocess.Popen(
                self._words, stdin=subprocess.PIPE, stdout=_STDERR, start_new_session=True
            )
        except OSError as error:
            return f"did not start: {error.strerror}"
        with process:
            try:
                process.communicate(text.encode(), self._limit_s)
            except subprocess.TimeoutExpired:
                _kill_with_children(process)
                return f"timed out after {self._limit_s:g} s"
        if process.returncode < 0:
            return f"ended by signal {-process.returncode}"
        return f"exit status {process.returncode}" if process.returncode else None


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
