"""What a voice scorer is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.models.network import Network

type Part = Mapping[str, Floats]  # one scorer's part of a voiceprint
type Measures = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Comparison:
    measures: Measures  # the score under the scorer's name, and any side information for the fusion
    by_frame: Floats | None = None  # each frame's share of the log likelihood ratio, if the scorer knows it


@dataclass(frozen=True)
class Scorer[Extract]:
    name: str
    label: str
    # From speech, and CAM++ if it is installed, to all that does not depend on who is claimed.
    extract: Callable[[Excerpt, Network | None], Extract | None]
    # From the extracts of a person's takes, each heard so many times over, to their part of a voiceprint.
    enrol: Callable[[Sequence[Extract], float], Part]
    score: Callable[[Extract, Part], Comparison]
    reads_words: bool = False  # its extract depends on the text
    enrols_copies: bool = True  # it also learns from degraded copies of each take
