"""Recording a prompted sentence in the terminal, with a level meter and the words lighting up."""

import time

from rich.console import Console
from rich.live import Live
from rich.text import Text

from sayso.acoustic.take import Take
from sayso.audio.microphone import Microphone, level_db
from sayso.cli.output import say
from sayso.cli.progress import progress_bar
from sayso.engine import Engine

_POLL_S = 0.03
_METER_CELLS = 20
_METER_RANGE_DB = 60.0


def announce(text: str) -> None:
    """Programs that wrap `sayso ask` wait for this line."""
    say(f"prompt: {text}")


def get_ready(engine: Engine) -> None:
    """Load the models before the first sentence. After installing, that takes some seconds."""
    with progress_bar() as progress:
        progress("Getting ready", 0, 1)
        engine.warm_up()


def record(engine: Engine, microphone: Microphone, text: str, limit_s: float) -> Take | None:
    """Show the sentence and listen until the speaker has finished. None if the time runs out first."""
    listener, level = engine.listen(text), -_METER_RANGE_DB
    microphone.drain()  # what came before the sentence was known is no answer to it
    announce(text)
    deadline = time.monotonic() + limit_s
    with Live(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as live:
        while not listener.finished:
            left_s = deadline - time.monotonic()
            if left_s <= 0:
                return None
            time.sleep(_POLL_S)
            if len(block := microphone.drain()):
                listener.feed(block)
                listener.work_ahead()
                level = level_db(block)
            live.update(_meter(level, left_s, text.split(), listener.words_said), refresh=True)
    return listener.take()


def _meter(level: float, left_s: float, words: list[str], said: int) -> Text:
    lit = round(_METER_CELLS * min(1.0, max(0.0, 1 + level / _METER_RANGE_DB)))
    return Text.assemble(
        ("█" * lit, "green"),
        ("░" * (_METER_CELLS - lit), "dim"),
        f" {left_s:3.0f} s  ",
        (" ".join(words[:said]), "bold underline"),
        " " if said else "",
        (" ".join(words[said:]), "dim"),
    )
