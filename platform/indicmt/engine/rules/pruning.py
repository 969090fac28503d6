"""Which rules a model keeps. Pruning changes no score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Ge

from indicmt.engine.arrays import Ints, Mask, owners
from indicmt.engine.rules.table import PhraseTable

ALWAYS_KEPT = 3  # source words; dropping shorter pairs costs much more than it saves


@dataclass(frozen=True)
class PruneSettings:
    # A model that would be larger loses the pairs that were seen once, those with the longest source first.
    megabytes: Annotated[float, Ge(0)] = 100.0


def balanced(table: PhraseTable, marks: Sequence[tuple[int, int]]) -> Mask:
    """The rules that have each mark, a (source id, target id), as often on both sides. There are at most seven."""
    sums = []
    for trie, ids in ((table.sources, [mark[0] for mark in marks]), (table.targets, [mark[1] for mark in marks])):
        words = trie.keys.astype(np.int32)
        tallies = np.zeros(trie.size, np.int64)  # a byte for each mark
        for place, word in enumerate(ids):
            tallies[words == word] = 1 << 8 * place
        sums.append(trie.path_sums(tallies))
    return sums[0][owners(table.first_rule)] == sums[1][table.target]


def fitting(table: PhraseTable, counts: Ints, stored: Mask, budget: float) -> Mask:
    """The most rules that pruning by source length can keep, if those also `stored` are to fit `budget` bytes."""
    lengths = table.sources.path_sums(np.ones(table.sources.size, np.int64))[owners(table.first_rule)]
    longest = int(lengths.max(initial=0))
    while True:
        kept = (counts > 1) | (lengths <= longest)
        if longest <= ALWAYS_KEPT or table.take(np.flatnonzero(kept & stored)).bytes <= budget:
            return kept
        longest -= 1
