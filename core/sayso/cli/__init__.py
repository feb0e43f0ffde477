"""The `sayso` command. `parser.py` lists its subcommands and says how to add one.

Little is imported until `main` can catch Ctrl+C.
"""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn


def main() -> NoReturn:
    """The whole life of the process."""
    try:
        from sayso.cli.process import prepare

        prepare()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:  # before the command began, or as it ended
        status = 130
    # Every file has been closed and all output flushed. Python's own exit would go on to take numba's
    # objects apart one by one, for a quarter of the time of a whole `sayso verify`.
    os._exit(status)


def run(argv: Sequence[str]) -> int:
    """Run one command and return its exit status. No error leaves here as a traceback or as status 0."""
    from sayso.cli.outcome import status_of

    return status_of(argv)
