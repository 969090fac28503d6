"""The parameters of both directions, and the M step that makes them from expected counts.

A link counts by the product of its posteriors in the two directions, which trains them to agree
(Liang et al. 2006). So they share one table of pair counts, and differ in the totals that they divide it by.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.align.trellis import FAR, REACH
from indicmt.engine.arrays import Floats

SMOOTHING = 5.0  # added to each word's count of links, which keeps rare words from collecting stray ones
FLATTENING = 0.2  # the uniform part of the jump weights; without it, a word that moves far is left to the null word
FAR_POSITIONS = 15  # about how many positions of a sentence share the count of long jumps
# Counts added to the jumps. They start the HMM off with a mild liking for the next position.
JUMP_PRIOR = np.append(1 + 8 / (1 + np.abs(np.arange(-REACH, REACH + 1) - 1)) ** 2, FAR_POSITIONS)


class Side(NamedTuple):
    """The parameters of one language."""

    share: Floats  # (vocabulary,) p(other word | word) is their pair's count times this
    null: Floats  # (vocabulary,) p(word | null), times the odds of the null word
    jumps: Floats  # (FAR + 1,) weights of the jumps made while this language is emitted


class Model(NamedTuple):
    pairs: Floats  # (word pairs,) expected links
    sides: tuple[Side, Side]  # source, target


class Counts(NamedTuple):
    pairs: Floats  # (word pairs,) expected links
    links: Floats  # (side, word) expected links
    jumps: Floats  # (side, FAR + 1)

    @staticmethod
    def zeros(model: Model) -> "Counts":
        vocabulary = max(len(side.share) for side in model.sides)
        return Counts(*(np.zeros(shape, np.float32) for shape in (len(model.pairs), (2, vocabulary), (2, FAR + 1))))


def uniform_model(pairs: int, frequencies: tuple[Floats, Floats]) -> Model:
    """The start of training, in which every link of a sentence is as likely as any other."""
    source, target = (Side(np.ones_like(words), np.zeros_like(words), _jump_weights(0)) for words in frequencies)
    return Model(np.ones(pairs, np.float32), (source, target))


def maximize(counts: Counts, frequencies: tuple[Floats, Floats], null_probability: float) -> Model:
    """The null word is taken to emit whatever part of a word's frequency has no agreed link."""
    sides = []
    for words, links, jumps in zip(frequencies, counts.links, counts.jumps, strict=True):
        links = links[: len(words)]
        linked_part = links.sum() / words.sum()  # small in the first iterations, when the directions agree on little
        share = 1 / (links + SMOOTHING * linked_part + 1e-9)
        unlinked = np.maximum(words - links, 1e-3)
        null = unlinked / unlinked.sum() * null_probability / (1 - null_probability)
        sides.append(Side(share.astype(np.float32), null.astype(np.float32), _jump_weights(jumps)))
    return Model(counts.pairs, (sides[0], sides[1]))


def _jump_weights(counts: Floats | int) -> Floats:
    weights = counts + JUMP_PRIOR
    weights[FAR] /= FAR_POSITIONS
    return ((1 - FLATTENING) * weights / weights.sum() + FLATTENING / len(weights)).astype(np.float32)
