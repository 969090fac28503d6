import numpy as np
import pytest

from indicmt.engine.discounts import Discounts, estimate_discounts


def counts(*seen):
    """seen[0] events that occur once, seen[1] that occur twice, and so on."""
    return np.repeat(np.arange(1, len(seen) + 1), seen)


def test_chen_and_goodmans_formula():
    scale = 100 / (100 + 2 * 30)
    expected = 1 - 2 * scale * 30 / 100, 2 - 3 * scale * 10 / 30, 3 - 4 * scale * 5 / 10
    assert estimate_discounts(counts(100, 30, 10, 5, 4, 3)) == pytest.approx(expected)


@pytest.mark.parametrize("seen", [(0,), (0, 9, 0, 4), (9, 4), (10, 1, 50, 1)])
def test_too_few_or_odd_counts_give_none(seen):
    assert estimate_discounts(counts(*seen)) is None


def test_nothing_is_taken_from_the_unseen_and_large_counts_are_alike():
    assert Discounts(0.1, 0.2, 0.3).of(np.array([0, 1, 2, 3, 99])).tolist() == [0, 0.1, 0.2, 0.3, 0.3]
