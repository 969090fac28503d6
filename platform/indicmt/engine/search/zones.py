"""Zones: runs of the source, such as a tag's content, that are translated in one piece between their two marks."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Mask, Records
from indicmt.engine.jit import inner
from indicmt.engine.sentences import Sentences

# For each source word. A zone is named by its opening mark's place in the batch.
ZONE = np.dtype(
    [
        ("inside", "i4"),  # the innermost zone that must be open before this word is translated
        ("after", "i4"),  # and the one that is open afterwards
        ("length", "i4"),  # of the zone that this word opens, with both marks
    ]
)
OUTSIDE = -1


def index_zones(source: Sentences, zones: Sequence[tuple[int, int]]) -> Records:
    """`zones` holds the places of opening and closing marks among the batch's words. They nest, within a sentence."""
    words = np.zeros(len(source.words), ZONE)
    words["inside"] = words["after"] = OUTSIDE
    for opening, closing in sorted(zones):
        first, last = np.searchsorted(source.offsets, (opening, closing), "right")
        fits = 0 <= opening < closing < len(words) and first == last
        if not fits or zone_marks(words[opening : closing + 1]).any():  # outer zones came first
            raise ValueError(f"the zone from {opening} to {closing} crosses another zone or the end of a sentence")
        words["inside"][opening + 1 : closing + 1] = words["after"][opening:closing] = opening
        words["length"][opening] = closing + 1 - opening
    return words


def zone_marks(words: Records) -> Mask:
    return words["inside"] != words["after"]


@inner
def zones_allow(words: Records, gap: int, window: int, last: int, start: int, limit: int) -> bool:
    """Whether a phrase may begin at `start` after one that ended at `last`, or -1. Places are within the batch."""
    word = words[start]
    if word.inside != (words[last].after if last >= 0 else OUTSIDE):
        return False
    if start == gap or word.inside == word.after:
        return True
    if word.length:  # it must be possible to finish the zone and still jump back
        return start + word.length - gap <= limit
    return word.inside > gap and ~window & (1 << start - gap) - (1 << word.inside - gap) == 0
