"""How far the order of source words is from that of their translations, by the links that cross."""

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Longs
from indicmt.engine.jit import kernel


def kendall_tau(positions: Floats, offsets: Longs) -> float:
    """The mean over lines of Kendall's tau: 1 if no links cross, -1 if all do.

    `positions` holds each source word's place in the target line, or NaN if it has no link.
    Pairs of words with the same place are left out, and so are lines with no other pair; if all are, the result is 0.
    """
    taus = np.empty(len(offsets) - 1)
    _tau_of_lines(positions.astype(np.float32), offsets.astype(np.int64), taus)
    taus = taus[~np.isnan(taus)]
    return float(taus.mean()) if len(taus) else 0.0


@kernel
def _tau_of_lines(positions: Floats, offsets: Longs, taus: Doubles) -> None:
    for line in range(len(taus)):
        parallel = crossing = 0
        for right in range(offsets[line], offsets[line + 1]):
            for left in range(offsets[line], right):
                parallel += positions[left] < positions[right]
                crossing += positions[left] > positions[right]
        taus[line] = (parallel - crossing) / (parallel + crossing)
