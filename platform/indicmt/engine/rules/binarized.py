"""Projective dependency trees as spans, binarised in every way at once.

A head takes its dependents one at a time, the nearest on either side first. A node is a head with some of them, so a
word with m dependents before it and n after it has (m + 1)(n + 1) nodes. No two nodes have the same span.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Index, Ints, Longs, offsets_of, owners
from indicmt.engine.numbering import group
from indicmt.engine.sentences import Sentences

NONE = -1
BEFORE, AFTER = range(2)  # the sides of a head


class Nodes(NamedTuple):
    """Words are numbered through the whole batch. A head's nodes are consecutive, and the word alone is the first."""

    start: Longs
    end: Longs  # exclusive
    head: Longs
    outer: Longs  # (2 sides, nodes) the outermost dependent that the node has there, or NONE
    inner: Longs  # (2 sides, nodes) the node without that dependent, if it has one
    complete: Longs  # (words,) the node that has all of a word's dependents

    def levels(self) -> list[Ints]:
        """The nodes of each length, from two words up."""
        alike = group(self.end - self.start)
        return np.split(alike.members, alike.offsets[1:-1])[1:]


def binarize(heads: Sentences) -> Nodes:
    """`heads` are places within the sentence, and negative for a root. No arcs may cross."""
    words = np.arange(len(heads.words))
    above = np.where(heads.words < 0, NONE, heads.offsets[owners(heads.offsets)] + heads.words)
    sides = words[above > words][::-1], words[(above < words) & (above != NONE)]  # the nearest first
    before, after = (np.bincount(above[side], minlength=len(words)) for side in sides)
    first = offsets_of((before + 1) * (after + 1))
    head = owners(first).astype(np.int64)
    nodes = np.arange(len(head))
    taken = np.divmod(nodes - first[head], after[head] + 1)
    outer = np.full((2, len(head)), NONE)
    for dependent, side, counts, rank in zip(outer, sides, (before, after), taken, strict=True):
        by_head = side[np.argsort(above[side], kind="stable")]
        dependent[rank > 0] = by_head[(offsets_of(counts)[head] + rank - 1)[rank > 0]]
    complete = first[1:] - 1
    start, last = (np.where(side == NONE, head, _edges(side[complete])[side]) for side in outer)
    return Nodes(start, last + 1, head, outer, np.array([nodes - after[head] - 1, nodes - 1]), complete)


def _edges(outermost: Index) -> Longs:
    """The word at one edge of each word's subtree, given every word's `outermost` dependent on that side."""
    edge = np.where(outermost == NONE, np.arange(len(outermost)), outermost)
    while (edge[edge] != edge).any():  # each round doubles the descent
        edge = edge[edge]
    return edge
