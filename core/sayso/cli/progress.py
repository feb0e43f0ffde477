"""Showing long work on stderr: a bar at a terminal, else one line as each stage begins."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sayso.cli.output import note, plain
from sayso.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _line_for_each_stage()
        return
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    console = Console(stderr=True)
    with Bar(*columns, TimeElapsedColumn(), console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=plain(stage), completed=done, total=total
        )


def _line_for_each_stage() -> Progress:
    begun: set[str] = set()

    def report(stage: str, _done: int, _total: int) -> None:
        if stage not in begun:
            begun.add(stage)
            note(f"{stage}…")

    return report
