"""Two features that hold the search to a model's odds that pairs of source words change places in translation.

Ordering a pair against its odds costs their logarithm. Nothing else does, so the future cost needs no share of it.
A pair within one phrase is free, since the phrase has an order of its own.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs
from indicmt.engine.jit import inner, kernel

SWAPPED, KEPT = range(2)


class Swaps(NamedTuple):
    odds: Floats  # [a, d - 1]: the log odds that source word a + d precedes word a; 0 past the end of a's sentence
    place: int  # of the first of the two features

    def tolls(self, weights: Doubles) -> Floats:
        """[a, kind, d]: the weighted cost of so ordering word a with each of the d words after it."""
        tolls = np.zeros((len(self.odds), 2, self.odds.shape[1] + 1), np.float32)
        for kind, against in ((SWAPPED, -self.odds), (KEPT, self.odds)):
            tolls[:, kind, 1:] = weights[self.place + kind] * np.maximum(against, 0).cumsum(axis=1, dtype=np.float64)
        return tolls

    def features(self, starts: Ints, lengths: Ints, offsets: Longs) -> Doubles:
        """(derivations, 2). Derivation i translates the spans `offsets[i]` up to `offsets[i + 1]`, in that order."""
        features, turns = np.zeros((len(offsets) - 1, 2)), np.zeros(sum(self.odds.shape), np.int64)
        _sum_features(self.odds, starts.astype(np.int64), (starts + lengths).astype(np.int64), offsets, turns, features)
        return features


NO_TOLLS = np.zeros((0, 2, 1), np.float32)


@inner
def toll(tolls: Floats, gap: int, window: int, start: int, end: int) -> float:
    """Of translating the words from `start` up to `end`, if bit i of `window` says that word `gap` + i is done."""
    total = 0.0
    for word in range(gap, start):
        if not window >> word - gap & 1:
            total += _towards(tolls, word, SWAPPED, start, end)
    for word in range(start, end):
        total += _towards(tolls, word, KEPT, end, end + tolls.shape[2])
        done = window >> min(end - gap, 63)
        while done:
            other = end + trailing_zeros(done)
            total -= _towards(tolls, word, KEPT, other, other + 1)
            done &= done - 1
    return total


@inner
def _towards(tolls: Floats, word: int, kind: int, start: int, end: int) -> float:
    """The cost of a word with the later ones from `start` up to `end`."""
    reach = tolls.shape[2] - 1
    return np.float64(tolls[word, kind, min(end - 1 - word, reach)]) - tolls[word, kind, min(start - 1 - word, reach)]


@kernel
def _sum_features(odds: Floats, starts: Longs, ends: Longs, offsets: Longs, turns: Longs, features: Doubles) -> None:
    for row in range(len(features)):
        for step in range(offsets[row], offsets[row + 1]):
            for word in range(starts[step], ends[step]):
                turns[word] = step
        swapped = kept = 0.0
        for step in range(offsets[row], offsets[row + 1]):
            for word in range(starts[step], ends[step]):
                for distance in range(odds.shape[1]):
                    turn, value = turns[word + distance + 1], odds[word, distance]
                    swapped += min(value, 0) * (turn < step)
                    kept -= max(value, 0) * (turn > step)
        features[row, SWAPPED], features[row, KEPT] = swapped, kept
