"""Products of matrices without BLAS, whose sums depend on the number of rows: a sentence scores alike in any batch."""

import numpy as np

from indicmt.engine.arrays import Floats
from indicmt.engine.jit import vector_kernel


def product(left: Floats, right: Floats) -> Floats:
    out = np.zeros((len(left), right.shape[1]), np.float32)
    add_product(left, right, out)
    return out


@vector_kernel
def add_product(left: Floats, right: Floats, out: Floats) -> None:
    """It takes four rows of `right` at a time, so their number must be a multiple of four."""
    for row in range(len(left)):
        for at in range(0, len(right), 4):
            first, second, third, fourth = left[row, at], left[row, at + 1], left[row, at + 2], left[row, at + 3]
            for unit in range(right.shape[1]):
                pair = first * right[at, unit] + second * right[at + 1, unit]
                out[row, unit] += pair + third * right[at + 2, unit] + fourth * right[at + 3, unit]
