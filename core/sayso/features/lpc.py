"""Linear prediction, and the LPC cepstra of Matsui and Furui."""

import numpy as np

from sayso.arrays import Floats
from sayso.features.frames import emphasised, frames

ORDER = 16
FRAME = 512  # samples: 32 ms
HOP = 128  # samples: 8 ms


def predictor(windowed: Floats, order: int) -> Floats:
    """A(z) = 1 + a1/z + ... for each frame by Levinson-Durbin: (T, length) to (T, order + 1)."""
    windowed, length = windowed.astype(float), windowed.shape[1]
    lags = np.stack([np.vecdot(windowed[:, k:], windowed[:, : length - k]) for k in range(order + 1)], axis=1)
    error = lags[:, 0] * (1 + 1e-9) + 1e-30  # keeps silence and pure tones solvable
    polynomial = np.zeros_like(lags)
    polynomial[:, 0] = 1
    for k in range(1, order + 1):
        reflection = -np.vecdot(polynomial[:, :k], lags[:, k:0:-1]) / error
        polynomial[:, 1 : k + 1] += reflection[:, None] * polynomial[:, k - 1 :: -1]
        error = error * (1 - reflection**2)
    return polynomial


def lpc_cepstra(samples: Floats) -> Floats:
    """The first 16 cepstral coefficients of 1/A(z), from 32 ms Hamming frames every 8 ms: (T, 16)."""
    polynomial = predictor(emphasised(frames(samples, FRAME, HOP), 0.97) * np.hamming(FRAME), ORDER)
    cepstra = np.zeros_like(polynomial)
    for n in range(1, ORDER + 1):
        earlier = np.vecdot(cepstra[:, 1:n] * np.arange(1, n), polynomial[:, n - 1 : 0 : -1])
        cepstra[:, n] = -polynomial[:, n] - earlier / n
    return cepstra[:, 1:].astype(np.float32)
