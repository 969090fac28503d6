"""The lexicalised reordering model: each rule's probabilities of its orientations."""

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, ranges
from indicmt.engine.numbering import Groups, group, pair_keys
from indicmt.engine.rules.orientation import Orientations
from indicmt.engine.rules.table import ORIENTATIONS

SMOOTHING = 0.5  # added to every count, as in Moses's standard recipe


def score_reordering(rules: Groups, orientations: Orientations) -> tuple[Floats, Ints]:
    """The distinct rows of log probabilities, and each rule's row, as `PhraseTable` holds them."""
    # Most rules occur once. They share the few possible rows, so only the others need counting.
    single = np.eye(ORIENTATIONS, dtype=np.int64)
    single_rows = np.hstack([np.repeat(single, ORIENTATIONS, axis=0), np.tile(single, (ORIENTATIONS, 1))])
    previous, following = orientations.take(rules.firsts(), axis=0).T
    row = (previous * ORIENTATIONS + following).astype(np.int32)

    repeated = np.flatnonzero(np.diff(rules.offsets) > 1)
    repeated_rows, numbers = _distinct_rows(_count(rules, repeated, orientations))
    row[repeated] = len(single_rows) + numbers

    counts = np.vstack([single_rows, repeated_rows]).reshape(-1, 2, ORIENTATIONS) + SMOOTHING
    scores = np.log(counts / counts.sum(axis=2, keepdims=True))
    return scores.reshape(-1, 2 * ORIENTATIONS).astype(np.float32), row


def _count(rules: Groups, chosen: Longs, orientations: Orientations) -> Longs:
    """(chosen rules, 2 * ORIENTATIONS) how often each had each orientation."""
    starts = rules.offsets[chosen]
    sizes = rules.offsets[chosen + 1] - starts
    seen = orientations.take(rules.members[ranges(starts, sizes)], axis=0)
    cells = np.repeat(np.arange(len(chosen)) * ORIENTATIONS, sizes)
    return np.hstack(
        [np.bincount(cells + side, minlength=len(chosen) * ORIENTATIONS).reshape(-1, ORIENTATIONS) for side in seen.T]
    )


def _distinct_rows(rows: Longs) -> tuple[Longs, Ints]:
    numbers = np.zeros(len(rows), np.int32)
    for column in rows.T:
        alike = group(pair_keys(numbers, column))
        numbers = alike.numbers()
    return rows[alike.firsts()], numbers
