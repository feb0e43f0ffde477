"""The inner loop of a recursive filter, compiled by numba."""

from sayso.arrays import Floats
from sayso.hmm.compiling import compiled

_NEGLIGIBLE = 1e-30  # a state that decays further becomes denormal, and slow


@compiled
def biquads(samples: Floats, sections: Floats, state: Floats) -> None:
    """Filter in place by second-order sections, as scipy.signal.sosfilt does, and update `state`."""
    for at in range(len(samples)):
        value = float(samples[at])
        for k in range(len(sections)):
            output = sections[k, 0] * value + state[k, 0]
            output = output if abs(output) > _NEGLIGIBLE else 0.0
            state[k, 0] = sections[k, 1] * value - sections[k, 4] * output + state[k, 1]
            state[k, 1] = sections[k, 2] * value - sections[k, 5] * output
            value = output
        samples[at] = value
