"""Which part of a sound is on the screen."""

from dataclasses import dataclass

SHORTEST_S = 0.01


@dataclass(frozen=True)
class Span:
    start_s: float
    end_s: float

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s

    def at(self, share: float) -> float:
        return self.start_s + share * self.length_s


class Viewport:
    """A span that never leaves the sound, however it is zoomed or moved."""

    def __init__(self, duration_s: float) -> None:
        self.whole = self.span = Span(0.0, max(duration_s, SHORTEST_S))

    def show(self, start_s: float, length_s: float) -> None:
        length_s = self._allowed(length_s)
        start_s = min(max(start_s, 0.0), self.whole.end_s - length_s)
        self.span = Span(start_s, start_s + length_s)

    def zoom(self, factor: float, around_s: float) -> None:
        """Magnify, keeping the moment `around_s` where it is on the screen."""
        length_s = self._allowed(self.span.length_s / factor)
        self.show(around_s - (around_s - self.span.start_s) * length_s / self.span.length_s, length_s)

    def pan(self, screens: float) -> None:
        self.show(self.span.at(screens), self.span.length_s)

    def frame(self, span: Span) -> None:
        """Fill the screen with a span and a little of what surrounds it."""
        self.show(span.at(-0.1), 1.2 * span.length_s)

    def reveal(self, span: Span) -> None:
        """Bring a span to the middle, unless it can be seen already."""
        if span.start_s < self.span.start_s or span.end_s > self.span.end_s:
            self.show(span.at(0.5) - self.span.length_s / 2, self.span.length_s)

    def _allowed(self, length_s: float) -> float:
        return min(max(length_s, SHORTEST_S), self.whole.end_s)
