import numpy as np
import pytest

from indicmt.engine.tune.pool import Pool, weigh


def pool_of(*rows):
    """Each row is a line, a feature and a statistic."""
    table = np.array(rows, np.float32)
    return Pool.build(table[:, 0].astype(np.int32), table[:, 1:2], table[:, 2:])


def test_merging_keeps_each_lines_distinct_candidates_oldest_first():
    first = pool_of((0, 1, 5), (0, 1, 5), (1, 1, 5))
    merged = first.merge(pool_of((0, 2, 5), (0, 1, 5), (1, 1, 6), (1, 1, 5)))
    assert merged.offsets.tolist() == [0, 2, 4]
    assert merged.features.tolist() == [[1, 2, 1, 1]]
    assert merged.statistics.tolist() == [[5, 5, 5, 6]]


def test_spread_counts_only_lines_that_vary():
    pool = pool_of((0, 1, 0), (0, 5, 0), (1, -100.1, 7), (1, -100.10001, 7))
    assert pool.spread(pool.features[0]) == pytest.approx(2)
    assert pool.spread(pool.statistics[0]) == 0


def test_weigh_is_a_matrix_product():
    random = np.random.default_rng(0)
    table, weights = random.normal(size=(4, 9000)).astype(np.float32), np.array([0.5, 0, -2, 1])
    np.testing.assert_allclose(weigh(table, weights), weights @ table, atol=1e-5)
