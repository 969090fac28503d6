"""The exact search for the best weights along a line (Och 2003).

Along a line, each candidate's model score is `score + step * slope`. The metric changes only at
the steps where one candidate overtakes another on the upper envelope of these.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Longs, Records
from indicmt.engine.jit import inner, kernel
from indicmt.engine.tune.metric import Metric
from indicmt.engine.tune.pool import Pool

CROSSING = np.dtype([("step", np.float64), ("loser", np.int64), ("winner", np.int64)])
NARROWEST = 1e-4  # a narrower interval would not survive rounding, let alone decoding


class Ray(NamedTuple):
    scores: Floats  # of each candidate at step 0
    slopes: Floats  # what each gains by step 1


class Step(NamedTuple):
    size: float
    score: float  # the metric's, after the step


def line_search(pool: Pool, metric: Metric, scores: Floats, slopes: Floats) -> Step:
    """The step from -1 to 1 to the middle of the best interval; 0 if no interval is better than the present one."""
    winners = pool.winners(scores)
    total = pool.total(winners)
    best = Step(0.0, float(metric.score(total)))
    for sign in (1, -1):
        crossings = _crossings(pool, Ray(scores, sign * slopes), winners)
        if len(crossings) == 0:
            continue
        changes = pool.statistics.take(crossings["winner"], axis=1) - pool.statistics.take(crossings["loser"], axis=1)
        results = metric.score(total + changes.cumsum(axis=1, dtype=np.float64).T)
        widths = np.diff(crossings["step"], append=1.0)
        results = np.where(widths > NARROWEST, results, -np.inf)
        top = results.argmax()
        if results[top] > best.score:
            best = Step(sign * float(crossings["step"][top] + widths[top] / 2), float(results[top]))
    return best


def _crossings(pool: Pool, ray: Ray, winners: Longs) -> Records:
    """The changes of winner between steps 0 and 1, in order."""
    crossings = np.empty(pool.size, CROSSING)
    rivals = np.empty(np.diff(pool.offsets).max(), np.int64)
    count = _trace_envelopes(ray, pool.offsets, winners, rivals, crossings)
    return crossings.take(np.argsort(crossings["step"][:count], kind="stable"))


@inner
def _final_score(ray: Ray, candidate: int) -> float:
    return float(np.float64(ray.scores[candidate]) + ray.slopes[candidate])


@inner
def _first_overtaker(ray: Ray, winner: int, rivals: Longs) -> tuple[int, float]:
    first, earliest = rivals[0], np.inf
    for rival in rivals:
        lead = np.float64(ray.scores[winner]) - ray.scores[rival]
        step = lead / (np.float64(ray.slopes[rival]) - ray.slopes[winner])
        if step < earliest:
            first, earliest = rival, step
    return first, earliest


@kernel
def _trace_envelopes(ray: Ray, offsets: Longs, winners: Longs, rivals: Longs, crossings: Records) -> int:
    """Follow each line's upper envelope, and return the number of crossings written.

    Only a candidate that ends above the present winner can overtake it. Few do, so nothing needs sorting.
    """
    count = 0
    for line in range(len(winners)):
        winner, step, left = winners[line], 0.0, 0
        bar = _final_score(ray, winner)
        for candidate in range(offsets[line], offsets[line + 1]):
            rivals[left] = candidate
            left += _final_score(ray, candidate) > bar
        while left > 0:
            overtaker, meeting = _first_overtaker(ray, winner, rivals[:left])
            step = max(step, meeting)  # rounding must not put a line's crossings out of order
            crossings[count]["step"], crossings[count]["loser"], crossings[count]["winner"] = step, winner, overtaker
            count += 1
            winner, bar, earlier, left = overtaker, _final_score(ray, overtaker), rivals[:left], 0
            for rival in earlier:
                rivals[left] = rival
                left += _final_score(ray, rival) > bar
    return count
