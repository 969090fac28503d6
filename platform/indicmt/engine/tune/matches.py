"""Counting the n-grams that translations share with their references."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, offsets_of, owners, ranges
from indicmt.engine.jit import inner, kernel
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, Trie


class ReferenceNgrams(NamedTuple):
    """A trie of the sequences (line, word, ...). Line i is node i + 1."""

    words: Ints  # each node's last word
    children: Longs  # node n's children are `children[n]` up to `children[n + 1]`
    limits: Ints  # the n-gram's highest count in any one reference

    @staticmethod
    def of(references: Sequence[Sentences], orders: int) -> "ReferenceNgrams":
        sets = [Sentences.concatenate([_ngrams(text, order + 1) for order in range(orders)]) for text in references]
        count = references[0].size
        lines = Sentences(np.arange(count, dtype=np.int32), np.arange(count + 1))
        trie, nodes = Trie.build(Sentences.concatenate([*sets, lines]))
        nodes_by_set = np.split(nodes, np.cumsum([ngrams.size for ngrams in sets]))[:-1]
        limits = np.max([np.bincount(part, minlength=trie.size) for part in nodes_by_set], axis=0)
        children = np.searchsorted(trie.keys >> 32, np.arange(trie.size + 1))
        return ReferenceNgrams(trie.keys.astype(np.int32), children, limits.astype(np.int32))

    def matches(self, hypotheses: Sentences, lines: Ints, orders: int) -> Ints:
        """(hypotheses, orders) clipped matches. Hypothesis i translates line `lines[i]`."""
        matches = np.zeros((hypotheses.size, orders), np.int32)
        unigrams = np.full(max(self.words.max(), hypotheses.words.max(initial=0)) + 1, ABSENT, np.int32)
        _count_matches(self, hypotheses, lines, unigrams, self.limits.copy(), matches)
        return matches


def ngram_counts(text: Sentences, orders: int) -> Ints:
    """(lines, orders)"""
    return np.maximum(text.lengths[:, None] - np.arange(orders), 0).astype(np.int32)


def _ngrams(text: Sentences, order: int) -> Sentences:
    """Every n-gram of the order, after the number of its line."""
    counts = np.maximum(text.lengths - order + 1, 0)
    starts = ranges(text.offsets[:-1], counts)
    rows = np.column_stack([owners(offsets_of(counts)), text.words[starts[:, None] + np.arange(order)]])
    return Sentences(rows.ravel(), np.arange(len(rows) + 1) * (order + 1))


@inner
def _child(ngrams: ReferenceNgrams, node: int, word: int) -> int:
    for child in range(ngrams.children[node], ngrams.children[node + 1]):
        if ngrams.words[child] == word:
            return child
    return ABSENT


@kernel
def _count_matches(
    ngrams: ReferenceNgrams, hypotheses: Sentences, lines: Ints, unigrams: Ints, unused: Ints, matches: Ints
) -> None:
    """Fill in the clipped matches. `unigrams` (word to node) and `unused` (matches left, by node) are work space."""
    for row in range(len(lines)):
        first, last = ngrams.children[lines[row] + 1], ngrams.children[lines[row] + 2]
        if row == 0 or lines[row] != lines[row - 1]:
            for node in range(first, last):
                unigrams[ngrams.words[node]] = node
        _restore(ngrams, first, last, unused)
        end = hypotheses.offsets[row + 1]
        for start in range(hypotheses.offsets[row], end):
            node = unigrams[hypotheses.words[start]]
            if not first <= node < last:  # absent, or left by another line
                continue
            for order in range(min(matches.shape[1], end - start)):
                if order > 0:
                    node = _child(ngrams, node, hypotheses.words[start + order])
                    if node == ABSENT:
                        break
                matches[row, order] += unused[node] > 0
                unused[node] -= 1


@inner
def _restore(ngrams: ReferenceNgrams, first: int, last: int, unused: Ints) -> None:
    """Make a line's n-grams available again. Its unigrams are a run of nodes, and so is each longer order."""
    while first < last:
        limits, left = ngrams.limits[first:last], unused[first:last]
        for node in range(len(left)):
            left[node] = limits[node]
        first, last = ngrams.children[first], ngrams.children[last]
