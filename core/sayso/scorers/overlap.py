"""Is somebody else speaking at the same time?"""

import numpy as np

from sayso.arrays import Floats
from sayso.features.levelling import centred
from sayso.models.embedding import pieces
from sayso.models.network import Network


def overlap(network: Network, banks: Floats) -> float:
    """The log odds that other voices come within 12 dB of the loudest, from filter banks of speech."""
    return float(np.mean([network(centred(piece))[0] for piece in pieces(banks)]))
