from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.tune.line_search import line_search
from indicmt.engine.tune.pool import Pool

# Small integers make ties, parallel lines and crossings at one point common.
candidates = st.tuples(st.integers(-4, 4), st.integers(-9, 9), st.integers(0, 9))


class Sum:
    def score(self, statistics):
        return statistics[..., 0]


def score_at(lists, step):
    return sum(max(own, key=lambda candidate: candidate[0] + step * candidate[1])[2] for own in lists)


@given(st.lists(st.lists(candidates, min_size=1, max_size=8), min_size=1, max_size=5))
def test_finds_what_trying_every_interval_finds(lists):
    rows = np.array([(line, *candidate) for line, own in enumerate(lists) for candidate in own], np.int32)
    pool = Pool.build(rows[:, 0], rows[:, 1:3], rows[:, 3:])
    meetings = {(a[0] - b[0]) / (b[1] - a[1]) for own in lists for a, b in combinations(own, 2) if a[1] != b[1]}
    bounds = sorted({-1, 0, 1} | {step for step in meetings if abs(step) < 1})
    best = max(score_at(lists, step) for step in [0, *((low + high) / 2 for low, high in pairwise(bounds))])

    step = line_search(pool, Sum(), *pool.features)

    assert step.score == pytest.approx(best) == score_at(lists, step.size)
    assert (step.size == 0) == (best == score_at(lists, 0))
