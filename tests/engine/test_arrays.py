from itertools import accumulate

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.arrays import offsets_of, owners, ranges


@given(st.lists(st.integers(0, 5)))
def test_offsets_and_owners(lengths):
    offsets = offsets_of(np.array(lengths, np.int64))
    assert offsets.tolist() == list(accumulate(lengths, initial=0))
    assert owners(offsets).tolist() == [run for run, length in enumerate(lengths) for _ in range(length)]


def test_offsets_do_not_overflow_the_type_of_the_lengths():
    assert offsets_of(np.full(4, 2**30, np.int32))[-1] == 2**32


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 5))))
def test_ranges(runs):
    starts, lengths = np.array(runs, np.int64).reshape(-1, 2).T
    assert ranges(starts, lengths).tolist() == [start + step for start, length in runs for step in range(length)]
