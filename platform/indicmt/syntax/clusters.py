"""Word clusters from raw text, by the exchange algorithm (Kneser and Ney, 1993).

Each word in turn moves to the cluster that makes the text most likely under a bigram model of clusters.
With f(n) = n log n, that log-likelihood is the sum of f over the counts of cluster pairs, less twice the sum of f
over the counts of clusters, plus a constant.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Index, Ints, Longs, offsets_of
from indicmt.engine.jit import inner, kernel
from indicmt.engine.sentences import Sentences

ROUNDS = 8  # few words move after these


class _Side(NamedTuple):
    """What comes just before words, or just after them."""

    offsets: Longs  # for each word, its run in the next two
    neighbours: Longs
    counts: Longs
    pairs: Ints  # [neighbour's cluster, word's cluster]
    tally: Longs  # work space: one word's neighbours, by cluster


class _Clustering(NamedTuple):
    cluster: Ints  # of each word, and last of the sentence boundary
    frequency: Longs  # of each word
    mass: Longs  # the frequency of each cluster
    before: _Side
    after: _Side
    n_log_n: Doubles


def cluster_words(text: Sentences, words: int, clusters: int) -> Ints:
    """A cluster below `clusters` for each word below `words`."""
    stream = np.append(np.insert(text.words, text.offsets[:-1], words), words).astype(np.int64)
    differs = stream[:-1] != stream[1:]  # a word after itself says nothing of its cluster
    first, second = stream[:-1][differs], stream[1:][differs]
    frequency = np.bincount(first, minlength=words + 1)
    order = np.argsort(-frequency[:words], kind="stable")
    cluster = np.full(words + 1, clusters, np.int32)  # the boundary keeps a cluster to itself
    cluster[order] = np.arange(words) % clusters
    counts = np.arange(len(stream) + 1.0)
    state = _Clustering(
        cluster,
        frequency,
        np.bincount(cluster[first], minlength=clusters + 1),
        _side(second, first, cluster),
        _side(first, second, cluster),
        counts * np.log(np.maximum(counts, 1)),
    )
    for _ in range(ROUNDS):
        _exchange(state, order, np.zeros(clusters))
    return cluster[:words]


def _side(words: Index, neighbours: Index, cluster: Ints) -> _Side:
    size, clusters = len(cluster), int(cluster[-1]) + 1
    bigrams, counts = np.unique(words * size + neighbours, return_counts=True)
    pairs = np.bincount(cluster[neighbours] * clusters + cluster[words], minlength=clusters**2).astype(np.int32)
    offsets = offsets_of(np.bincount(bigrams // size, minlength=size))
    return _Side(offsets, bigrams % size, counts, pairs.reshape(clusters, clusters), np.zeros(clusters, np.int64))


@kernel
def _exchange(state: _Clustering, order: Longs, gains: Doubles) -> None:
    for word in order:
        _tally(state.before, state.cluster, word)
        _tally(state.after, state.cluster, word)
        _count(state, word, -1)
        state.cluster[word] = _best_cluster(state, word, gains)
        _count(state, word, 1)


@inner
def _tally(side: _Side, cluster: Ints, word: int) -> None:
    for other in range(len(side.tally)):
        side.tally[other] = 0
    for bigram in range(side.offsets[word], side.offsets[word + 1]):
        side.tally[cluster[side.neighbours[bigram]]] += side.counts[bigram]


@inner
def _count(state: _Clustering, word: int, sign: int) -> None:
    """Add the tallied word's counts to its cluster's, or take them away."""
    own = state.cluster[word]
    state.mass[own] += sign * state.frequency[word]
    for side, mirror in ((state.before, state.after), (state.after, state.before)):
        for other in range(len(side.tally)):
            if side.tally[other]:
                side.pairs[other, own] += sign * side.tally[other]
                mirror.pairs[own, other] += sign * side.tally[other]


@inner
def _best_cluster(state: _Clustering, word: int, gains: Doubles) -> int:
    """Where the tallied word, now in no cluster, adds most to the likelihood."""
    f = state.n_log_n
    for own in range(len(gains)):
        inside, before, after = state.after.pairs[own, own], state.before.tally[own], state.after.tally[own]
        # Both sides add to the pair (own, own), which `_add_gains` takes one side at a time.
        gains[own] = f[inside + before + after] - f[inside + before] - f[inside + after] + f[inside]
        gains[own] -= 2 * (f[state.mass[own] + state.frequency[word]] - f[state.mass[own]])
    _add_gains(state.before, f, gains)
    _add_gains(state.after, f, gains)
    best = 0
    for own in range(len(gains)):
        if gains[own] > gains[best]:
            best = own
    return best


@inner
def _add_gains(side: _Side, f: Doubles, gains: Doubles) -> None:
    for other in range(len(side.tally)):
        count = side.tally[other]
        if count:
            for own in range(len(gains)):
                gains[own] += f[side.pairs[other, own] + count] - f[side.pairs[other, own]]
