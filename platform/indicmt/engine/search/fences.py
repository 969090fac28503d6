"""Moses's reordering constraints (Koehn and Haddow 2009): walls, and zones that have no marks among the words.

A zone, once begun, is finished before anything else is translated. What lies before a wall is translated before what
follows it, within the innermost zone around the wall. One phrase may cross either.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from indicmt.engine.arrays import Ints, Records
from indicmt.engine.jit import inner
from indicmt.engine.search.settings import MAX_DISTORTION
from indicmt.engine.sentences import Sentences

# A zone from `start` up to `end`; or a wall before word `wall`, which holds from `start` up to `end`.
FENCE = np.dtype([("start", "i4"), ("end", "i4"), ("wall", "i4")])
NO_WALL = -1


class Fences(NamedTuple):
    """While word w is the first that is not translated, only `records[near[w, 0]:near[w, 1]]` can matter."""

    records: Records
    near: Ints


NO_FENCES = Fences(np.zeros(0, FENCE), np.zeros((0, 2), np.int32))


def index_fences(source: Sentences, walls: Sequence[int], zones: Sequence[tuple[int, int]]) -> Fences:
    """Places are among the batch's words: a wall's next word, and a zone's start and end. Zones nest, in a sentence.

    The search can always finish, provided that each word has an option of its own.
    """
    # The innermost zone or sentence around each word, and around the place just before it.
    around = np.repeat(np.column_stack([source.offsets[:-1], source.offsets[1:]]), source.lengths, axis=0)
    before = around.copy()
    for start, end in sorted(zones, key=lambda zone: (zone[0], -zone[1])):
        if not 0 <= start < end <= len(around) or end > around[start, 1]:
            raise ValueError(f"the zone from {start} to {end} crosses another zone or the end of a sentence")
        around[start:end] = before[start + 1 : end] = start, end
    fences = [(start, end, NO_WALL) for start, end in zones] + [(*before[wall], wall) for wall in walls]
    records = np.array(sorted(fences, key=lambda fence: max(fence[0], fence[2])), FENCE)
    firsts = np.maximum(records["start"], records["wall"])
    lasts = np.maximum.accumulate(np.where(records["wall"] == NO_WALL, records["end"], records["wall"]))
    gaps = np.arange(len(around))
    near = np.searchsorted(lasts, gaps, "right"), np.searchsorted(firsts, gaps + MAX_DISTORTION, "right")
    return Fences(records, np.column_stack(near).astype(np.int32))


@inner
def fences_allow(fences: Fences, gap: int, window: int, start: int, end: int, limit: int) -> bool:
    """Whether the words from `start` up to `end` may be translated next. Places are within the batch."""
    for index in range(fences.near[gap, 0], fences.near[gap, 1]):
        fence = fences.records[index]
        begin = max(fence.start, gap)
        translated = window >> begin - gap
        untranslated = begin + trailing_zeros(~translated)  # the first such word from the fence's start on
        if untranslated >= fence.end:
            continue
        if fence.wall != NO_WALL:
            if untranslated < start < fence.end and untranslated < fence.wall < end:
                return False
        elif end <= fence.start or start >= fence.end:
            if fence.start < gap or (translated != 0 and begin + trailing_zeros(translated) < fence.end):
                return False
        elif start != gap and (fence.end - gap > limit or (end > fence.end and untranslated < start)):
            return False  # it must be possible to finish the zone and still jump back
    return True
