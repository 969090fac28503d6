"""The word order that the joins alone think likeliest, with no translation and no language model."""

import numpy as np

from indicmt.engine.arrays import Doubles, Longs
from indicmt.engine.rules.binarized import NONE, Nodes


def likeliest_places(nodes: Nodes, scores: Doubles) -> Longs:
    """Each word's new place, under the binarisation and orders with the highest sum of `scores`.

    `scores` is (2 sides, nodes, 2): for taking the outermost dependent on that side last, in order and swapped.
    """
    lengths, levels, dependents = nodes.end - nodes.start, nodes.levels(), nodes.complete[nodes.outer]
    best, last_side = np.zeros(len(lengths)), np.zeros(len(lengths), np.int64)
    for level in levels:
        totals = best[dependents[:, level]] + best[nodes.inner[:, level]] + scores[:, level].max(axis=2)
        totals[nodes.outer[:, level] == NONE] = -np.inf
        best[level], last_side[level] = totals.max(axis=0), totals.argmax(axis=0)
    places = np.full(len(lengths), NONE)
    roots = np.setdiff1d(nodes.complete, dependents[nodes.outer != NONE])
    places[roots] = nodes.start[roots]
    for level in reversed(levels):
        used = level[places[level] != NONE]
        side = last_side[used]
        dependent, partial = dependents[side, used], nodes.inner[side, used]
        leads = scores[side, used].argmax(axis=1) == side  # it is before and kept, or after and swapped
        places[dependent] = places[used] + np.where(leads, 0, lengths[partial])
        places[partial] = places[used] + np.where(leads, lengths[dependent], 0)
    return places[lengths == 1]
