"""Corpus BLEU (Papineni et al. 2002) on integer tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, Longs, offsets_of, owners, ranges
from indicmt.engine.jit import inner, kernel
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, Trie
from indicmt.engine.tune.metric import Statistics

ORDER = 4
# The statistics: matched n-grams of each order, all n-grams of each order, and the nearest reference length.
MATCHES, TOTALS, REFERENCE_LENGTH = 0, ORDER, 2 * ORDER


class ReferenceNgrams(NamedTuple):
    """A trie of the sequences (line, word, ...). Line i is node i + 1."""

    words: Ints  # each node's last word
    children: Longs  # node n's children are `children[n]` up to `children[n + 1]`
    limits: Ints  # the n-gram's highest count in any one reference


class Bleu:
    """The `Metric` for one or more reference sets of equal size. Tokens are not negative; scores are 0 to 100."""

    def __init__(self, references: Sequence[Sentences]) -> None:
        self._lengths = np.sort([reference.lengths for reference in references], axis=0)
        self._ngrams = _index(references)

    def statistics(self, hypotheses: Sentences, lines: Ints) -> Ints:
        lengths = hypotheses.lengths
        statistics = np.zeros((hypotheses.size, REFERENCE_LENGTH + 1), np.int32)
        statistics[:, TOTALS:REFERENCE_LENGTH] = np.maximum(lengths[:, None] - np.arange(ORDER), 0)
        choices = self._lengths[:, lines]  # ascending, so the shorter of two equally near lengths wins
        statistics[:, REFERENCE_LENGTH] = choices[np.abs(choices - lengths).argmin(axis=0), np.arange(len(lines))]
        unigrams = np.full(max(self._ngrams.words.max(), hypotheses.words.max(initial=0)) + 1, ABSENT, np.int32)
        _count_matches(self._ngrams, hypotheses, lines, unigrams, self._ngrams.limits.copy(), statistics)
        return statistics

    def score(self, statistics: Statistics) -> Doubles:
        """As sacreBLEU's, with its smoothing of orders without a match; orders without an n-gram are left out."""
        matches, totals = statistics[..., MATCHES:TOTALS], statistics[..., TOTALS:REFERENCE_LENGTH]
        unmatched = matches == 0
        smoothed = np.where(unmatched, 0.5 ** unmatched.cumsum(axis=-1), matches) if unmatched.any() else matches
        present = totals > 0
        precisions = np.divide(smoothed, totals, out=np.ones(totals.shape), where=present)
        mean = np.log(precisions).sum(axis=-1) / np.maximum(present.sum(axis=-1), 1)
        brevity = np.minimum(1 - statistics[..., REFERENCE_LENGTH] / np.maximum(totals[..., 0], 1), 0)
        return np.where(unmatched[..., 0], 0.0, 100 * np.exp(mean + brevity))


def _index(references: Sequence[Sentences]) -> ReferenceNgrams:
    sets = [Sentences.concatenate([_ngrams(text, order) for order in range(1, ORDER + 1)]) for text in references]
    count = references[0].size
    lines = Sentences(np.arange(count, dtype=np.int32), np.arange(count + 1))
    trie, nodes = Trie.build(Sentences.concatenate([*sets, lines]))
    nodes_by_set = np.split(nodes, np.cumsum([ngrams.size for ngrams in sets]))[:-1]
    limits = np.max([np.bincount(part, minlength=trie.size) for part in nodes_by_set], axis=0)
    children = np.searchsorted(trie.keys >> 32, np.arange(trie.size + 1))
    return ReferenceNgrams(trie.keys.astype(np.int32), children, limits.astype(np.int32))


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
    ngrams: ReferenceNgrams, hypotheses: Sentences, lines: Ints, unigrams: Ints, unused: Ints, statistics: Ints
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
            for order in range(min(ORDER, end - start)):
                if order > 0:
                    node = _child(ngrams, node, hypotheses.words[start + order])
                    if node == ABSENT:
                        break
                statistics[row, MATCHES + order] += unused[node] > 0
                unused[node] -= 1


@inner
def _restore(ngrams: ReferenceNgrams, first: int, last: int, unused: Ints) -> None:
    """Make a line's n-grams available again. Its unigrams are a run of nodes, and so is each longer order."""
    for _ in range(ORDER):
        limits, left = ngrams.limits[first:last], unused[first:last]
        for node in range(len(left)):
            left[node] = limits[node]
        first, last = ngrams.children[first], ngrams.children[last]
