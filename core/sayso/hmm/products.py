"""A matrix of bytes times a vector, compiled by numba. numpy would widen the whole matrix first."""

import numpy as np

from sayso.arrays import Ints
from sayso.hmm.compiling import compiled


@compiled
def byte_products(rows: Ints, vector: Ints) -> Ints:
    """`rows` is int8, (n, size), and `vector` is int16 within ±1023, (size,)."""
    products = np.empty(len(rows), np.int32)
    for row in range(len(rows)):
        values, total = rows[row], np.int32(0)
        for at in range(len(vector)):
            total = np.int32(total + np.int32(values[at]) * np.int32(vector[at]))
        products[row] = total
    return products
