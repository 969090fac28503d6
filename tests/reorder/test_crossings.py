from itertools import chain, combinations
from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indicmt.engine.arrays import offsets_of
from indicmt.reorder.crossings import kendall_tau


def tau(*lines):
    return kendall_tau(np.array(list(chain(*lines)), np.float32), offsets_of([len(line) for line in lines]))


def test_the_same_order_scores_one_and_its_mirror_minus_one():
    assert tau([0, 1, 2.5]) == 1
    assert tau([2.5, 1, 0]) == -1


def test_unlinked_words_ties_and_lines_without_a_pair_are_left_out():
    assert tau([0, nan, 1, 1], [3], [], [2, 2]) == 1
    assert tau([nan, nan]) == 0


@settings(deadline=None)
@given(st.lists(st.lists(st.sampled_from([nan, 0, 1, 1.5, 2, 7]), max_size=8), max_size=5))
def test_tau_is_the_mean_sign_of_the_pairs_of_each_line(lines):
    signs = [[1 if a < b else -1 for a, b in combinations(line, 2) if abs(a - b) > 0] for line in lines]
    assert tau(*lines) == pytest.approx(np.mean([np.mean(line) for line in signs if line] or [0]))
