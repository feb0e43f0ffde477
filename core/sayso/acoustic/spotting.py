"""Vowel spotting on the phoneme network's frame scores, as they arrive."""

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import Floats
from sayso.features.mel import NEPERS_PER_DB, frame_start_s
from sayso.text.phonemes import IPA, VOWELS

_SURE = 0.65  # the probability of a vowel from which a frame counts as one
# In frames: the network shortens vowels under the first and stretches those over the second.
_BRIEF, _LONG = 4, 9
_MOST_FRAMES = 3000  # a longer drone is reported in pieces, which keeps memory flat
_HELD_FRAMES = 40
_CHANGED, _CHANGED_WHILE_HELD = 0.55, 0.75  # how likely each of two vowels must be, for a run to be cut
_CHANGE_FRAMES = 5  # of another vowel, before a run is cut in two
_NUCLEUS = 12 * NEPERS_PER_DB  # edges this far below the vowel's peak belong to its neighbours


def vowel_shares(units: Floats) -> Floats:
    """The probability of each vowel, (frames, vowels), from the network's log posteriors."""
    return np.exp(units[:, : len(VOWELS)])


class VowelSpotter:
    """A vowel is a run of frames that the network takes for one. It is reported one frame after its end."""

    def __init__(self) -> None:
        self._frame = self._reported = 0
        self._shares: list[Floats] = []
        self._energies: list[float] = []

    def feed(self, units: Floats, energies: Floats) -> list[Segment]:
        """The vowels that end within these frames, given their log posteriors and log energies."""
        shares, found = vowel_shares(units), []
        vowels = (shares.sum(axis=1) > _SURE).tolist()
        for at, (is_vowel, energy) in enumerate(zip(vowels, energies.tolist(), strict=True)):
            self._frame += 1
            if is_vowel:
                self._shares.append(shares[at])
                self._energies.append(energy)
                if self._changed() or len(self._shares) == _MOST_FRAMES:
                    found += self._close(len(self._shares) - _CHANGE_FRAMES, self._frame - _CHANGE_FRAMES)
            elif self._shares:
                found += self._close(len(self._shares), self._frame - 1)
        return found

    def finish(self) -> list[Segment]:
        return self._close(len(self._shares), self._frame)

    def copy(self) -> VowelSpotter:
        twin = VowelSpotter()
        twin._frame, twin._reported = self._frame, self._reported
        twin._shares, twin._energies = self._shares[:], self._energies[:]
        return twin

    def _changed(self) -> bool:
        shares = self._shares
        if len(shares) < 3 * _CHANGE_FRAMES or shares[-1].argmax() == shares[-_CHANGE_FRAMES - 1].argmax():
            return False
        old, new = np.mean(shares[:-_CHANGE_FRAMES], axis=0), np.mean(shares[-_CHANGE_FRAMES:], axis=0)
        least = _CHANGED_WHILE_HELD if len(shares) > _HELD_FRAMES else _CHANGED
        return bool(old.argmax() != new.argmax() and min(old.max(), new.max()) > least)

    def _close(self, count: int, end: int) -> list[Segment]:
        """Report the run's first `count` frames, which stop before frame `end`."""
        if not count:
            return []
        shares, energies = self._shares[:count], np.array(self._energies[:count])
        del self._shares[:count], self._energies[:count]
        loud = np.flatnonzero(energies > energies.max() - _NUCLEUS)
        first, last = int(loud[0]), int(loud[-1])
        # Later frames count for more, as the network has heard more of the vowel by then.
        votes = np.arange(1, last - first + 2) @ np.array(shares[first : last + 1])
        name, confidence = IPA[VOWELS[votes.argmax()]], float(votes.max() / votes.sum())
        margin = (last - first + 1 < _BRIEF) - (last - first + 1 > _LONG)
        start = max(end - count + first - margin, self._reported)
        self._reported = min(end - count + last + 1 + margin, self._frame)
        return [Segment(frame_start_s(start), frame_start_s(self._reported), name, confidence=confidence)]
