"""The one source word that each target word belongs to, on which the network centres its view of the source."""

import numpy as np

from indicmt.engine.arrays import Ints, Longs
from indicmt.engine.jit import kernel
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


def affiliate(offsets: Longs, links: Sentences) -> Ints:
    """(target words, 2) source positions, for sentences or phrases with these `offsets` and ascending `links`.

    A linked word has its middle link twice. Any other has that of the next linked word and that of the last one,
    or the same twice if only one of them exists. With no link at all, it is position 0.
    """
    positions = np.full((offsets[-1], 2), -1, np.int32)
    _affiliate(offsets, links, positions)
    return positions


@kernel
def _affiliate(offsets: Longs, links: Sentences, positions: Ints) -> None:
    for row in range(len(offsets) - 1):
        link, end = links.offsets[row], links.offsets[row + 1]
        last = -1
        for word in range(offsets[row], offsets[row + 1]):
            first = link
            while link < end and links.words[link] // LINK_BASE == word - offsets[row]:
                link += 1
            if link > first:
                positions[word, 0] = last = links.words[(first + link) // 2] % LINK_BASE
            positions[word, 1] = last
        following = max(last, 0)
        for word in range(offsets[row + 1] - 1, offsets[row] - 1, -1):
            if positions[word, 0] >= 0:
                following = positions[word, 0]
            positions[word, 0] = following
            if positions[word, 1] < 0:
                positions[word, 1] = following
