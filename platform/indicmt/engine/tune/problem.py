"""What an optimiser is given in one round."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Mask
from indicmt.engine.tune.metric import Metric
from indicmt.engine.tune.pool import Pool, weigh


class Problem(NamedTuple):
    """Optimisers measure their steps in `units`, so that the scale of a feature makes no difference."""

    pool: Pool
    metric: Metric
    weights: Doubles  # where to start
    margin: float  # the spread, within a line, of the model scores that the tunable features give
    units: Doubles  # the change in each weight that moves scores by `margin`; 0 if it is to stay as it is

    @staticmethod
    def pose(pool: Pool, metric: Metric, weights: Doubles, tunable: Mask) -> "Problem":
        spreads = np.array([pool.spread(values) for values in pool.features]) * tunable
        margin = pool.spread(weigh(pool.features, weights * (spreads > 0))) or 1.0
        units = np.divide(margin, spreads, out=np.zeros(len(spreads)), where=spreads > 0)
        return Problem(pool, metric, weights, margin, units)

    @property
    def free(self) -> Mask:
        """The tunable features that tell candidates apart. Nothing can be learnt about the rest."""
        return self.units > 0

    def rescale(self, weights: Doubles) -> Doubles:
        """Give the free weights the L1 norm that they started with, so that the others keep their share."""
        return normalize(weights, self.free, np.abs(self.weights[self.free]).sum() or 1.0)


def normalize(weights: Doubles, chosen: Mask, norm: float = 1.0) -> Doubles:
    """Scale the chosen weights to an L1 norm, unless they are all zero."""
    return np.where(chosen, weights * (norm / (np.abs(weights[chosen]).sum() or 1.0)), weights)
