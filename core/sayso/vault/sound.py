"""Pack samples without loss: FLAC for their top 24 bits, and zlib for the bits that FLAC cannot hold."""

import io
import zlib

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import RATE, Ints, Samples

_FULL_SCALE = 2**23
_LENGTH_BYTES = 4


def pack(samples: Samples) -> bytes:
    import soundfile

    steps = np.clip(samples.astype(np.float64) * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype(np.int32)
    flac = io.BytesIO()
    soundfile.write(flac, steps << 8, RATE, format="FLAC", subtype="PCM_24")
    rest = (samples.astype("<f4").view("<u4") ^ _bits(steps)).astype("<u4")  # all zero for 16 or 24-bit sound
    planes = rest.view(np.uint8).reshape(-1, 4).T  # (4, n): bytes of like weight compress well together
    return len(flac.getvalue()).to_bytes(_LENGTH_BYTES) + flac.getvalue() + zlib.compress(planes.tobytes(), 1)


def unpack(packed: bytes) -> Samples:
    import soundfile

    end = _LENGTH_BYTES + int.from_bytes(packed[:_LENGTH_BYTES])
    steps = soundfile.read(io.BytesIO(packed[_LENGTH_BYTES:end]), dtype="int32")[0] >> 8
    planes = np.frombuffer(zlib.decompress(packed[end:]), np.uint8).reshape(4, -1)
    rest = np.ascontiguousarray(planes.T).view("<u4").ravel()
    samples: Samples = (rest ^ _bits(steps)).view(np.float32)
    return samples


def _bits(steps: Ints) -> NDArray[np.uint32]:
    return (steps / _FULL_SCALE).astype(np.float32).view(np.uint32)
