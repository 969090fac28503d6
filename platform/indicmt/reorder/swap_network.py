"""A small network that says how likely two words of a sentence are to change places in translation.

A word is the sum of the embeddings of its parts, and is read with its neighbours. A pair's hidden layer adds a vector
for the left word, one for the right, one for each word between them, and one for their distance.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from indicmt.engine.arrays import Floats, Ints, Longs, owners
from indicmt.engine.jit import inner, vector_kernel
from indicmt.engine.neural.embeddings import embed
from indicmt.engine.neural.products import product
from indicmt.engine.sentences import Sentences

REACH = 14  # the furthest apart that a pair's words are
EDGE = 0  # the word that lies beyond a sentence's ends
_WIDTH, _CONTEXT, _NEIGHBOURS = 32, 64, 2  # of embeddings and pairs; of a word in context; on each side
_LEFT, _RIGHT, _BETWEEN = range(3)
_PRIOR = 1.5  # the log odds against a swap, before any evidence
_EPOCHS, _MAX_WORDS, _BATCH = 2, 3_000_000, 32  # training ends after so many epochs or words; sentences in a step
_EMBEDDING_RATE, _RATE = 0.05, 0.02  # of AdaGrad


class Network(NamedTuple):
    embeddings: Floats  # (parts, _WIDTH)
    context: Floats  # (a window's embeddings, _CONTEXT)
    roles: Floats  # (_CONTEXT, 3 * _WIDTH)
    pairs: Floats  # (1 + REACH, _WIDTH): the output weights, and then a vector for each distance

    def is_sound(self, parts: int) -> bool:
        """Whether kernels can index it with the numbers of so many `parts`."""
        window = (2 * _NEIGHBOURS + 1) * _WIDTH
        shapes = [(window, _CONTEXT), (_CONTEXT, 3 * _WIDTH), (1 + REACH, _WIDTH)]
        enough = self.embeddings.shape[1:] == (_WIDTH,) and len(self.embeddings) >= parts
        return enough and [weights.shape for weights in self[1:]] == shapes


class _Reading(NamedTuple):
    """A batch with EDGE around each sentence. The other arrays have a row for each real word."""

    parts: Ints
    places: Longs  # among `parts`
    windows: Floats
    hidden: Floats
    roles: Floats  # (words, 3, _WIDTH)


def swap_odds(network: Network, parts: Ints, text: Sentences) -> Floats:
    """[a, d - 1] is the log odds that word a + d overtakes word a. `parts` has each word type's embedding rows."""
    odds = np.zeros((len(text.words), REACH), np.float32)
    roles = _read(network, parts, text, product).roles
    _predict(roles, text.offsets, network.pairs, np.zeros((2, _WIDTH), np.float32), odds)
    return odds


def train_network(parts: Ints, text: Sentences, positions: Floats, seed: int = 1) -> Network:
    """`positions` holds each word's place in the target line, or NaN if it has no link."""
    random = np.random.default_rng(seed)

    def start(rows: int, columns: int, spread: float) -> Floats:
        return random.normal(0, spread, (rows, columns)).astype(np.float32)

    network = Network(
        start(int(parts.max()) + 1, _WIDTH, 0.05),
        start((2 * _NEIGHBOURS + 1) * _WIDTH, _CONTEXT, 0.1),
        start(_CONTEXT, 3 * _WIDTH, 0.05),
        start(1 + REACH, _WIDTH, 0.1),
    )
    squares = Network(*(np.ones_like(weights) for weights in network))
    turns = np.concatenate([random.permutation(text.size) for _ in range(_EPOCHS)])
    turns = turns[np.cumsum(text.lengths[turns]) <= _MAX_WORDS]
    numbered = text._replace(words=np.arange(len(positions), dtype=np.int32))
    with threadpool_limits(1, "blas"):  # BLAS's sums depend on its number of threads
        for first in range(0, len(turns), _BATCH):
            places, offsets = numbered.take(turns[first : first + _BATCH])
            rows, slopes = gradients(network, parts, Sentences(text.words[places], offsets), positions[places])
            _descend(network.embeddings, squares.embeddings, rows, slopes.embeddings, _EMBEDDING_RATE)
            for weights, past, slope in zip(network[1:], squares[1:], slopes[1:], strict=True):
                _descend(weights, past, np.arange(len(weights), dtype=np.int32)[:, None], slope, _RATE)
    return network


def gradients(network: Network, parts: Ints, text: Sentences, positions: Floats) -> tuple[Ints, Network]:
    """Of the pairs' cross-entropy. Row i of the embeddings' gradient belongs to each of the rows that come first."""
    reading = _read(network, parts, text, np.matmul)
    roles, pairs = np.zeros_like(reading.roles), np.zeros_like(network.pairs)
    work = np.zeros((REACH + 1, _WIDTH), np.float32)
    _blame(reading.roles, text.offsets, positions, network.pairs, work, roles, pairs)
    flat = roles.reshape(-1, 3 * _WIDTH)
    hidden = flat @ network.roles.T * (reading.hidden > 0)
    embedded = np.zeros((len(reading.parts), _WIDTH), np.float32)
    for shift, slope in enumerate(np.hsplit(hidden @ network.context.T, 2 * _NEIGHBOURS + 1), -_NEIGHBOURS):
        embedded[reading.places + shift] += slope
    return reading.parts, Network(embedded, reading.windows.T @ hidden, reading.hidden.T @ flat, pairs)


def _read(network: Network, parts: Ints, text: Sentences, multiply: Callable[[Floats, Floats], Floats]) -> _Reading:
    places = np.arange(len(text.words)) + _NEIGHBOURS * (owners(text.offsets) + 1)
    padded = np.full(len(places) + _NEIGHBOURS * (text.size + 1), EDGE)
    padded[places] = text.words
    embedded = embed(network.embeddings, parts[padded])
    windows = embedded.take(places[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS + 1), axis=0)
    windows = windows.reshape(len(places), len(network.context))
    hidden = np.maximum(multiply(windows, network.context), 0)
    return _Reading(parts[padded], places, windows, hidden, multiply(hidden, network.roles).reshape(-1, 3, _WIDTH))


@inner
def _odds(roles: Floats, pairs: Floats, a: int, b: int, work: Floats, row: int) -> float:
    """For each b after a in turn. `work[0]` carries the sum so far, and `work[row]` is left with the hidden layer."""
    odds, role = np.float32(-_PRIOR), _LEFT if b == a + 1 else _BETWEEN
    kept = np.float32(b > a + 1)
    for unit in range(_WIDTH):
        work[0, unit] = kept * work[0, unit] + roles[b - 1, role, unit]
    for unit in range(_WIDTH):
        work[row, unit] = max(work[0, unit] + roles[b, _RIGHT, unit] + pairs[b - a, unit], np.float32(0))
    for unit in range(_WIDTH):
        odds += work[row, unit] * pairs[0, unit]
    return float(odds)


@vector_kernel
def _predict(roles: Floats, offsets: Longs, pairs: Floats, work: Floats, odds: Floats) -> None:
    for sentence in range(len(offsets) - 1):
        for a in range(offsets[sentence], offsets[sentence + 1]):
            for b in range(a + 1, min(a + REACH + 1, offsets[sentence + 1])):
                odds[a, b - a - 1] = _odds(roles, pairs, a, b, work, 1)


@vector_kernel
def _blame(
    roles: Floats, offsets: Longs, positions: Floats, pairs: Floats, work: Floats, of_roles: Floats, of_pairs: Floats
) -> None:
    """Add the gradients of all pairs of words that have different partners."""
    for sentence in range(len(offsets) - 1):
        for a in range(offsets[sentence], offsets[sentence + 1]):
            if math.isnan(positions[a]):
                continue
            end = min(a + REACH + 1, offsets[sentence + 1])
            for b in range(a + 1, end):
                lead, row = positions[a] - positions[b], b - a
                chance = 1 / (1 + math.exp(-_odds(roles, pairs, a, b, work, row)))
                error = np.float32((chance - (lead > 0)) * (abs(lead) > 0))
                for unit in range(_WIDTH):
                    of_pairs[0, unit] += error * work[row, unit]
                for unit in range(_WIDTH):
                    work[row, unit] = error * pairs[0, unit] * np.float32(work[row, unit] > 0)
            for unit in range(_WIDTH):
                work[0, unit] = 0  # now the sum of the slopes of the pairs that end further on
            for b in range(end - 1, a, -1):
                role = _LEFT if b == a + 1 else _BETWEEN
                for unit in range(_WIDTH):
                    work[0, unit] += work[b - a, unit]
                for unit in range(_WIDTH):
                    of_pairs[b - a, unit] += work[b - a, unit]
                for unit in range(_WIDTH):
                    of_roles[b, _RIGHT, unit] += work[b - a, unit]
                for unit in range(_WIDTH):
                    of_roles[b - 1, role, unit] += work[0, unit]


@vector_kernel
def _descend(weights: Floats, squares: Floats, rows: Ints, slopes: Floats, rate: float) -> None:
    """A step of AdaGrad for each of `rows[i]`, down `slopes[i]`."""
    for number in range(len(rows)):
        for row in rows[number]:
            for unit in range(weights.shape[1]):
                slope = slopes[number, unit]
                squares[row, unit] += slope * slope
                weights[row, unit] -= np.float32(rate) * slope / np.sqrt(squares[row, unit])
