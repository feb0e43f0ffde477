"""Runs one of the paper's spotters on a sound that is still growing."""

from dataclasses import replace

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Samples

_STEP = RATE  # samples between decodings
_CONTEXT = 3 * RATE  # samples in each
_UNSURE_S = 0.2  # at the end of one, where the sound to come could change the result
_HUSH = 0.05  # of the peak so far. The spotter levels its input, so it would find vowels in a quiet room.


def moved(segment: Segment, by_s: float) -> Segment:
    return Segment(segment.start_s + by_s, segment.end_s + by_s, segment.label)


class ClassFollower:
    """The spotter decodes whole utterances, so it is given the last three seconds once a second.

    A segment is never changed once it is reported, and the same samples give the same segments however
    they arrive.
    """

    def __init__(self, classes: int) -> None:
        self._classes = classes
        self._decoded = 0  # samples
        self._reported_s = 0.0
        self._peak = 0.0

    def follow(self, samples: Samples, ended: bool = False) -> list[Segment]:
        """The segments that are new, given all the sound so far."""
        found = []
        while self._decoded + _STEP <= len(samples):
            self._decoded += _STEP
            found += self._decode(samples[: self._decoded], self._decoded / RATE - _UNSURE_S)
        return found + self._decode(samples, len(samples) / RATE) if ended else found

    def _decode(self, samples: Samples, sure_until_s: float) -> list[Segment]:
        from sayso.papers.spotter import Spotter

        context = samples[-_CONTEXT:]
        peak, start_s = float(abs(context).max(initial=0)), (len(samples) - len(context)) / RATE
        self._peak = max(self._peak, peak)
        found = []
        for each in Spotter.shipped(self._classes).spot(context) if peak > _HUSH * self._peak else ():
            placed = moved(each, start_s)
            # One that is still sounding is left for the next decoding, unless that would lose its start.
            due = placed.end_s <= sure_until_s or placed.start_s < sure_until_s - _STEP / RATE
            if due and (placed.start_s + placed.end_s) / 2 > self._reported_s:
                found.append(replace(placed, start_s=max(placed.start_s, self._reported_s)))
                self._reported_s = placed.end_s
        return found
