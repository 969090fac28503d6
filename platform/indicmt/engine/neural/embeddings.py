"""A word's vector is the sum of rows for itself, its beginnings and its ending, so rare and inflected words share."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs
from indicmt.engine.jit import vector_kernel
from indicmt.engine.vocabulary import RESERVED

AFFIXES = (slice(3), slice(5), slice(-2, None))
MIN_COUNT = 2  # a rarer word or affix gets no row
MAX_ROWS = 40_000  # of one language, which bounds the model's size
NO_ROW = -1


def assign_rows(words: Sequence[str], counts: Longs, first: int) -> Ints:
    """(words, 1 + affixes) rows from `first` on, or NO_ROW. Row `first` stands for every word without its own."""
    names = [np.arange(len(words))]
    uses = [np.where(names[0] < len(RESERVED), 0, counts)]
    for affix in AFFIXES:
        numbers: dict[str, int] = {}
        own = np.array([numbers.setdefault(word[affix], len(numbers)) for word in words])
        shared = np.bincount(own) > 1
        names.append(own + sum(map(len, uses)))
        uses.append(np.bincount(own, uses[0]).astype(np.int64) * shared)
    used = np.concatenate(uses)
    used[1 : len(RESERVED)] = used.max() + MIN_COUNT  # the marks of a sentence's ends
    kept = np.argsort(-used, kind="stable")[: min(MAX_ROWS, np.count_nonzero(used >= MIN_COUNT))]
    row_of = np.full(len(used), NO_ROW, np.int32)
    row_of[kept] = first + 1 + np.arange(len(kept))
    rows = row_of[np.column_stack(names)]
    rows[: len(RESERVED), 1:] = NO_ROW
    rows[rows[:, 0] == NO_ROW, 0] = first
    return rows


def embed(embeddings: Floats, rows: Ints) -> Floats:
    """(words, dimensions), for the words that have these `rows`."""
    vectors = np.zeros((len(rows), embeddings.shape[1]), np.float32)
    _embed(embeddings, rows, vectors)
    return vectors


@vector_kernel
def _embed(embeddings: Floats, rows: Ints, vectors: Floats) -> None:
    for word in range(len(rows)):
        for row in rows[word]:
            if row != NO_ROW:
                for unit in range(vectors.shape[1]):
                    vectors[word, unit] += embeddings[row, unit]


def pool(vectors: Floats, slots: Longs) -> Floats:
    """(examples, slots * dimensions). `slots` (examples, slots, 2) has ranges of `vectors`, which may be empty."""
    pooled = np.zeros((*slots.shape[:2], vectors.shape[1]), np.float32)
    _pool(vectors, slots, pooled)
    return pooled.reshape(len(slots), slots.shape[1] * vectors.shape[1])


@vector_kernel
def _pool(vectors: Floats, slots: Longs, pooled: Floats) -> None:
    for example in range(len(slots)):
        for slot in range(slots.shape[1]):
            start, end = slots[example, slot, 0], slots[example, slot, 1]
            scale = np.float32(1 / np.sqrt(max(end - start, 1)))
            for word in range(start, end):
                for unit in range(vectors.shape[1]):
                    pooled[example, slot, unit] += scale * vectors[word, unit]


@vector_kernel
def unpool(pooled: Floats, slots: Longs, vectors: Floats) -> None:
    """The transpose of `pool`: add the gradient `pooled` (examples, slots, dimensions) to that of the `vectors`."""
    for example in range(len(slots)):
        for slot in range(slots.shape[1]):
            start, end = slots[example, slot, 0], slots[example, slot, 1]
            scale = np.float32(1 / np.sqrt(max(end - start, 1)))
            for word in range(start, end):
                for unit in range(vectors.shape[1]):
                    vectors[word, unit] += scale * pooled[example, slot, unit]
