"""One recording, with the analysis that every method starts from."""

from dataclasses import dataclass

from sayso.acoustic.evidence import Quality, Segment
from sayso.acoustic.phoneme_network import PhonemeScores
from sayso.arrays import RATE, Flags, Floats, Samples


@dataclass(frozen=True, eq=False)
class Take:
    samples: Samples
    banks: Floats  # (frames, 80)
    scores: PhonemeScores
    speech: Flags  # (frames,)
    vowels: tuple[Segment, ...]
    quality: Quality
    lost_sound: bool = False  # the microphone dropped samples

    @property
    def duration_s(self) -> float:
        return len(self.samples) / RATE
