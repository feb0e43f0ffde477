"""Recording a prompted sentence in the terminal, with a level meter and the words lighting up."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sayso.arrays import RATE
from sayso.audio.microphone import Microphone, level_db
from sayso.cli.output import say
from sayso.cli.progress import progress_bar
from sayso.pipeline import Analysis
from sayso.recognizer import Recognizer

_POLL_S = 0.02
_PIECE = RATE // 10  # samples; a backlog is heard piece by piece, so that it ends where live sound would
_METER_CELLS = 20
_METER_RANGE_DB = 60.0


def announce(text: str) -> None:
    """Programs that wrap `sayso ask` wait for this line."""
    say(f"prompt: {text}")


def get_ready(recognizer: Recognizer) -> None:
    """Load the models before the first sentence. After installing, that takes some seconds."""
    with progress_bar() as progress:
        progress("Getting ready", 0, 1)
        recognizer.warm_up()


def record_sentence(
    recognizer: Recognizer, microphone: Microphone, text: str, limit_s: float
) -> Analysis | None:
    """Show the sentence and listen until the speaker has finished. None if the time runs out first.

    The models load while the sentence is being read, and the microphone keeps the sound meanwhile. Time is
    therefore counted in sound heard, so that a slow start costs the speaker none.
    """
    microphone.drain()  # what came before the sentence was known is no answer to it
    announce(text)
    recognizer.warm_up()
    listener = recognizer.listen(text)
    with _meter(text.split()) as show:
        while True:
            arrived = microphone.drain()
            if microphone.lost_sound:
                listener.lose_sound()
            for start in range(0, len(arrived), _PIECE):
                listener.feed(arrived[start : start + _PIECE])
                if listener.finished:
                    return listener.analysis()
                if listener.duration_s >= limit_s:
                    return None
            if len(arrived):
                listener.work_ahead()
                show(level_db(arrived[-_PIECE:]), limit_s - listener.duration_s, listener.words_said)
            time.sleep(_POLL_S)


@contextmanager
def _meter(words: list[str]) -> Iterator[Callable[[float, float, int], None]]:
    """Gives a function of the level in dB, the seconds left and the number of words said."""
    from rich.console import Console  # here, as it would delay the sentence
    from rich.live import Live
    from rich.text import Text

    def show(level: float, left_s: float, said: int) -> None:
        lit = round(_METER_CELLS * min(1.0, max(0.0, 1 + level / _METER_RANGE_DB)))
        line = Text.assemble(
            ("█" * lit, "green"),
            ("░" * (_METER_CELLS - lit), "dim"),
            f" {left_s:3.0f} s  ",
            (" ".join(words[:said]), "bold"),
            " " if said else "",
            (" ".join(words[said:]), "dim"),
        )
        live.update(line, refresh=True)

    console = Console(stderr=True)
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        yield show
