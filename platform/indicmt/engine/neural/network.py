"""The network's weights, and what it sees.

score(word) = prior(word) + vector(word) . projection . relu(bias + hidden . inputs)

Training keeps the sum of exp(score) over all words near 1, so a score serves as a log probability without that sum.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, owners

# The ranges of source words, from the affiliated one, that each make one input: single words, and a bag on either side.
SOURCE_SLOTS = np.array([(-12, -2), (-2, -1), (-1, 0), (0, 1), (1, 2), (2, 3), (3, 13)])
HISTORY = 3  # the target words before, the latest first. Zeros stand for one that is not known yet.


class Network(NamedTuple):
    source_rows: Ints  # (source words, rows of a word) in `embeddings`
    target_rows: Ints
    priors: Floats  # (target words,) log relative frequencies
    embeddings: Floats  # (rows, dimensions); a target word has one vector as input and output
    hidden: Floats  # (slots * dimensions, units): the source's slots, then the history
    bias: Floats  # (units,)
    projection: Floats  # (units, dimensions)

    def is_sound(self) -> bool:
        """Whether kernels can trust its shapes and rows."""
        (rows, dimensions), units = self.embeddings.shape, len(self.bias)
        return (
            self.hidden.shape == ((len(SOURCE_SLOTS) + HISTORY) * dimensions, units)
            and self.projection.shape == (units, dimensions)
            and dimensions % 4 == 0
            and len(self.priors) == len(self.target_rows)
            and all(own.min() >= -1 and own.max() < rows for own in (self.source_rows, self.target_rows))
        )


def source_slots(offsets: Longs) -> Longs:
    """(source words, slots, 2): the ranges of words that are seen from each, within its sentence."""
    sentence = owners(offsets)[:, None, None]
    return np.clip(np.arange(offsets[-1])[:, None, None] + SOURCE_SLOTS, offsets[sentence], offsets[sentence + 1])
