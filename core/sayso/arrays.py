"""Names for the kinds of array that pass between layers, and the one sample rate they share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Flags = NDArray[np.bool_]
type Samples = NDArray[np.float32]  # (n,), mono, at RATE, full scale ±1
