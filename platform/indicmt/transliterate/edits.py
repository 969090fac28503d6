"""A memoryless model of word pairs (Ristad and Yianilos 1998), which aligns their letters in order.

A pair is a sequence of edits. Each writes a source letter, a target letter, or one of both.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Longs, Mask
from indicmt.engine.jit import inner, kernel
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import UNKNOWN, Vocabulary

MAX_LETTERS = 60  # the probability of a longer word could underflow
GAP = UNKNOWN  # stands for the letter that an edit lacks; no training word has this id
SMOOTHING = 1e-4  # added to the count of every edit
COST_STEPS = 1024  # in a nat. Sums of whole costs are exact, so ties break the same way in every word.


def folded(word: str) -> str:
    """The spelling that the models see."""
    return unicodedata.normalize("NFC", word.lower())


class LetterPairs(NamedTuple):
    source: Sentences
    target: Sentences


class Lattice(NamedTuple):
    """Work space for one pair. Cell [i, j] lies after i source letters and j target letters."""

    forward: Doubles
    backward: Doubles


def spell_out(pairs: Sequence[tuple[str, str]]) -> tuple[LetterPairs, Vocabulary, Mask]:
    """The pairs as letters, their alphabet, and which pairs those are: none with an empty or overlong word."""
    pairs = [(folded(source), folded(target)) for source, target in pairs]
    usable = [0 < len(source) <= MAX_LETTERS and 0 < len(target) <= MAX_LETTERS for source, target in pairs]
    sides = [[pair[side] for pair, fits in zip(pairs, usable, strict=True) if fits] for side in range(2)]
    alphabet = Vocabulary(sorted(set("".join(sides[0] + sides[1]))))
    return LetterPairs(*map(alphabet.encode, sides)), alphabet, np.array(usable, np.bool_)


def uniform_edits(pairs: LetterPairs) -> Doubles:
    """(source letters, target letters) probabilities, from which EM starts."""
    source, target = (np.bincount(np.append(side.words, GAP)) > 0 for side in pairs)
    return np.outer(source, target) / (source.sum() * target.sum())


def reestimate(
    pairs: LetterPairs, edits: Doubles, weights: Doubles, rivals: Doubles, discount: float = 0
) -> tuple[Doubles, Doubles]:
    """One round of EM: the new probabilities, and each pair's posterior under the old ones.

    `rivals` is the probability that another model gives each pair. A pair counts by its weight times its posterior.
    `discount` is taken from each edit's count.
    """
    counts, posteriors = np.zeros_like(edits), np.zeros(len(weights))
    _expect(
        pairs, edits, weights, rivals, Lattice(*np.zeros((2, MAX_LETTERS + 2, MAX_LETTERS + 2))), counts, posteriors
    )
    return (np.maximum(counts - discount, 0) + SMOOTHING) / (counts + SMOOTHING).sum(), posteriors


def align_letters(pairs: LetterPairs, edits: Doubles) -> Sentences:
    """The target letters of each source letter, by the likeliest edits. Lone ones join the source letter before."""
    costs = np.rint(-COST_STEPS * np.log(edits)).astype(np.int64)
    offsets = np.full(len(pairs.source.words) + 1, len(pairs.target.words))
    _viterbi(pairs, costs, np.zeros((MAX_LETTERS + 1, MAX_LETTERS + 1), np.int64), offsets)
    return Sentences(pairs.target.words, offsets)


@kernel
def _expect(
    pairs: LetterPairs,
    edits: Doubles,
    weights: Doubles,
    rivals: Doubles,
    lattice: Lattice,
    counts: Doubles,
    posteriors: Doubles,
) -> None:
    for pair in range(len(weights)):
        total = _forward(pairs, pair, edits, lattice.forward)
        if total > 1e-300:
            posteriors[pair] = total / (total + rivals[pair])
            _backward(pairs, pair, edits, lattice, counts, weights[pair] / (total + rivals[pair]))


@inner
def _extent(words: Sentences, word: int) -> tuple[int, int]:
    return words.offsets[word], words.offsets[word + 1] - words.offsets[word]


@inner
def _forward(pairs: LetterPairs, pair: int, edits: Doubles, forward: Doubles) -> float:
    """The pair's probability, summed over its alignments."""
    (source, rows), (target, columns) = _extent(pairs.source, pair), _extent(pairs.target, pair)
    forward[0, 0] = 1.0
    for j in range(columns):
        forward[0, j + 1] = forward[0, j] * edits[GAP, pairs.target.words[target + j]]
    for i in range(rows):
        s = pairs.source.words[source + i]
        forward[i + 1, 0] = forward[i, 0] * edits[s, GAP]
        for j in range(columns):
            t = pairs.target.words[target + j]
            from_above = forward[i, j] * edits[s, t] + forward[i, j + 1] * edits[s, GAP]
            forward[i + 1, j + 1] = from_above + forward[i + 1, j] * edits[GAP, t]
    return forward[rows, columns]


@inner
def _backward(pairs: LetterPairs, pair: int, edits: Doubles, lattice: Lattice, counts: Doubles, scale: float) -> None:
    """Add to each edit's count the probability of the alignments that use it, times `scale`."""
    (source, rows), (target, columns) = _extent(pairs.source, pair), _extent(pairs.target, pair)
    forward, backward = lattice
    for i in range(rows, -1, -1):
        s = pairs.source.words[source + i] if i < rows else GAP
        for j in range(columns, -1, -1):
            t = pairs.target.words[target + j] if j < columns else GAP
            both = edits[s, t] * backward[i + 1, j + 1] if i < rows and j < columns else 0.0
            deleted = edits[s, GAP] * backward[i + 1, j] if i < rows else 0.0
            inserted = edits[GAP, t] * backward[i, j + 1] if j < columns else 0.0
            backward[i, j] = both + deleted + inserted if i < rows or j < columns else scale
            counts[s, t] += forward[i, j] * both
            counts[s, GAP] += forward[i, j] * deleted
            counts[GAP, t] += forward[i, j] * inserted


@kernel
def _viterbi(pairs: LetterPairs, costs: Longs, least: Longs, starts: Longs) -> None:
    """Write where each source letter's target letters start."""
    for pair in range(len(pairs.source.offsets) - 1):
        (source, rows), (target, columns) = _extent(pairs.source, pair), _extent(pairs.target, pair)
        for j in range(columns):
            least[0, j + 1] = least[0, j] + costs[GAP, pairs.target.words[target + j]]
        for i in range(rows):
            s = pairs.source.words[source + i]
            least[i + 1, 0] = least[i, 0] + costs[s, GAP]
            for j in range(columns):
                t = pairs.target.words[target + j]
                from_above = min(least[i, j] + costs[s, t], least[i, j + 1] + costs[s, GAP])
                least[i + 1, j + 1] = min(from_above, least[i + 1, j] + costs[GAP, t])
        j = columns
        for i in range(rows, 0, -1):
            while j and least[i, j] == least[i, j - 1] + costs[GAP, pairs.target.words[target + j - 1]]:
                j -= 1
            if least[i, j] != least[i - 1, j] + costs[pairs.source.words[source + i - 1], GAP]:
                j -= 1
            starts[source + i - 1] = target + j
        starts[source] = target
