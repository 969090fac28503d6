"""What tuning asks of a metric."""

from typing import Any, Protocol

from numpy.typing import NDArray

from indicmt.engine.arrays import Doubles, Ints
from indicmt.engine.sentences import Sentences

Statistics = NDArray[Any]  # counts, as integers or floats


class Metric(Protocol):
    """A corpus score computed from counts that add up over lines. Higher is better."""

    def statistics(self, hypotheses: Sentences, lines: Ints) -> Statistics:
        """The counts, shape (n, S), of n hypotheses. Hypothesis i translates tuning line `lines[i]`."""

    def score(self, statistics: Statistics) -> Doubles:
        """The finite scores, shape (...), of summed counts of shape (..., S)."""
