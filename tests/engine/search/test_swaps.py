from itertools import combinations

import numpy as np

from indicmt.engine.search.swaps import Swaps


def test_features_sum_the_odds_that_a_derivation_goes_against():
    odds = np.random.default_rng(1).normal(size=(7, 3)).astype(np.float32)
    odds[np.add.outer(np.arange(7), np.arange(1, 4)) >= 7] = 0
    orders = [[(0, 2), (2, 5)], [(5, 2), (0, 1), (3, 2), (1, 2)]]
    expected = np.zeros((2, 2))
    for row, order in enumerate(orders):
        for spans in combinations(order, 2):
            first, second = (range(start, start + length) for start, length in spans)
            expected[row, 0] += sum(min(odds[b, a - b - 1], 0) for a in first for b in second if 0 < a - b <= 3)
            expected[row, 1] -= sum(max(odds[a, b - a - 1], 0) for a in first for b in second if 0 < b - a <= 3)
    starts, lengths = np.array([*orders[0], *orders[1]]).T
    np.testing.assert_allclose(Swaps(odds, 0).features(starts, lengths, np.array([0, 2, 6])), expected, atol=1e-5)
