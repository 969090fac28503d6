"""What the steps of factored models share: keys for combinations of values, and products of choices under a beam."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, offsets_of, owners, ranges
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT, Trie


def number_keys(columns: Sequence[Ints]) -> tuple[Trie, Ints]:
    """The combinations of values that occur side by side, and the key of each place."""
    values = np.column_stack(columns)
    return Trie.build(Sentences(values.ravel(), np.arange(len(values) + 1) * len(columns)))


def find_keys(keys: Trie, columns: Sequence[Ints]) -> Ints:
    """As `number_keys` gave them, and ROOT for a combination that it did not see."""
    return np.maximum(reduce(keys.children, columns, np.full_like(columns[0], ROOT)), ROOT)


def best_of_each(groups: Index, scores: Floats, limit: int) -> Index:
    """The indices of each group's `limit` highest scores, by group and then from the best."""
    order = np.lexsort((-scores, groups))
    ascending = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ascending, ascending) < limit]


def branches(first: Index, nodes: Index) -> tuple[Index, Index]:
    """Every item of the nodes' runs: the place of its node among `nodes`, and its own index."""
    counts = first[nodes + 1] - first[nodes]
    return owners(offsets_of(counts)), ranges(first[nodes], counts)


def best_products(
    phrases: Sentences, first: Index, gains: Floats, lists: Index, scores: Floats, limit: int
) -> tuple[Index, Sentences]:
    """The best ways, in each list, to choose an entry for every node of a phrase: their phrases, and their entries.

    Node n has the entries `first[n]` up to `first[n + 1]`, whose `gains` add to the phrase's score.
    """
    lengths = phrases.lengths
    unspelt = owners(phrases.offsets)[first[phrases.words] == first[phrases.words + 1]]
    rows = np.setdiff1d(np.arange(phrases.size), unspelt)
    scores, entries = scores[rows], np.zeros((len(rows), 0), np.int32)
    for position in range(lengths.max(initial=0)):
        going, ended = np.flatnonzero(lengths[rows] > position), np.flatnonzero(lengths[rows] <= position)
        earlier, own = branches(first, phrases.words[phrases.offsets[rows[going]] + position])
        earlier = np.concatenate([going[earlier], ended])
        scores = scores[earlier] + np.pad(gains[own], (0, len(ended)))
        entries = np.column_stack([entries[earlier], np.pad(own, (0, len(ended)))])
        kept = best_of_each(lists[rows[earlier]], scores, limit)
        rows, scores, entries = rows[earlier[kept]], scores[kept], entries[kept]
    within = np.arange(entries.shape[1]) < lengths[rows, None]
    return rows, Sentences(entries[within].astype(np.int32), offsets_of(lengths[rows]))
