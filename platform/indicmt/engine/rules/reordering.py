"""The lexicalised reordering model: each rule's probabilities of its orientations."""

from typing import Literal

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, Records, ranges
from indicmt.engine.numbering import Groups, group, pair_keys
from indicmt.engine.rules.blocks import block_orientations, phrase_orientations
from indicmt.engine.rules.links import AlignedCorpus
from indicmt.engine.rules.orientation import Orientations, word_orientations
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS, ORIENTATIONS, no_reordering

Reordering = Literal["distance", "msd-bidirectional-fe", "phrase-msd-bidirectional-fe", "hier-mslr-bidirectional-fe"]

SMOOTHING = 0.5  # added to every count, as in Moses's standard recipe


def find_orientations(corpus: AlignedCorpus, spans: Records, model: Reordering, max_length: int) -> Orientations:
    """Of the phrase pairs at `spans`, which were extracted up to `max_length`. None for `distance`."""
    if model == "phrase-msd-bidirectional-fe":
        return phrase_orientations(corpus, spans, max_length)
    if model == "hier-mslr-bidirectional-fe":
        return block_orientations(corpus, spans)
    return np.empty((0, 2), np.uint8) if model == "distance" else word_orientations(corpus, spans)


def score_reordering(rules: Groups, orientations: Orientations, model: Reordering) -> tuple[Floats, Ints]:
    """The distinct rows of log probabilities, and each rule's row, as `PhraseTable` holds them."""
    if model == "distance":
        return no_reordering(len(rules.offsets) - 1)
    kinds = HIERARCHICAL_ORIENTATIONS if model == "hier-mslr-bidirectional-fe" else ORIENTATIONS
    # Most rules occur once. They share the few possible rows, so only the others need counting.
    single = np.eye(kinds, dtype=np.int64)
    single_rows = np.hstack([np.repeat(single, kinds, axis=0), np.tile(single, (kinds, 1))])
    previous, following = orientations.take(rules.firsts(), axis=0).T
    row = (previous * kinds + following).astype(np.int32)

    repeated = np.flatnonzero(np.diff(rules.offsets) > 1)
    repeated_rows, numbers = _distinct_rows(_count(rules, repeated, orientations, kinds))
    row[repeated] = len(single_rows) + numbers

    counts = np.vstack([single_rows, repeated_rows]).reshape(-1, 2, kinds) + SMOOTHING
    scores = np.log(counts / counts.sum(axis=2, keepdims=True))
    return scores.reshape(-1, 2 * kinds).astype(np.float32), row


def _count(rules: Groups, chosen: Longs, orientations: Orientations, kinds: int) -> Longs:
    """(chosen rules, 2 * kinds) how often each had each orientation."""
    starts = rules.offsets[chosen]
    sizes = rules.offsets[chosen + 1] - starts
    seen = orientations.take(rules.members[ranges(starts, sizes)], axis=0)
    cells = np.repeat(np.arange(len(chosen)) * kinds, sizes)
    return np.hstack([np.bincount(cells + side, minlength=len(chosen) * kinds).reshape(-1, kinds) for side in seen.T])


def _distinct_rows(rows: Longs) -> tuple[Longs, Ints]:
    numbers = np.zeros(len(rows), np.int32)
    for column in rows.T:
        alike = group(pair_keys(numbers, column))
        numbers = alike.numbers()
    return rows[alike.firsts()], numbers
