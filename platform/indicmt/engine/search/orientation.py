"""How a phrase lies towards what was translated before it, as Moses's decoder judges it. Ends are exclusive.

The hierarchical model (Galley and Manning 2008) keeps a stack of blocks: phrases, merged where their sources meet.
"""

import numpy as np

from indicmt.engine.arrays import Records
from indicmt.engine.jit import inner, widen
from indicmt.engine.rules.table import DISCONTINUOUS, LEFTWARD, MONOTONE, RIGHTWARD, SWAP

FLOOR = 0  # the place of the empty block at the sentence's start, on which every stack rests
# A stack is its top block. `key` is a hash of the whole stack.
BLOCK = np.dtype([("key", "i8"), ("start", "i4"), ("end", "i4"), ("below", "u4")], align=True)


@inner
def towards_phrase(start: int, end: int, last_start: int, last_end: int) -> int:
    """It selects both the new phrase's backward score and the last one's forward score."""
    return MONOTONE if start == last_end else SWAP if end == last_start else DISCONTINUOUS


@inner
def towards_block(start: int, end: int, blocks: Records, top: int) -> int:
    """It selects the new phrase's backward score."""
    if start >= blocks[top].end:
        return MONOTONE if start == blocks[top].end else RIGHTWARD
    return SWAP if end == blocks[top].start else LEFTWARD


@inner
def away_from_phrase(rightwards: bool, adjoins_untranslated: bool) -> int:
    """It selects the last phrase's forward score.

    The next block is not known yet. It is taken to be adjacent if the word on that side is still untranslated.
    """
    if rightwards:
        return MONOTONE if adjoins_untranslated else RIGHTWARD
    return SWAP if adjoins_untranslated else LEFTWARD


@inner
def shift_reduce(start: int, end: int, blocks: Records, top: int) -> tuple[int, int, int]:
    """The start and end of the new top block, and the place of the one below it."""
    start, end, top = widen(start), widen(end), widen(top)
    while top != FLOOR and (blocks[top].end == start or blocks[top].start == end):
        start, end, top = min(start, blocks[top].start), max(end, blocks[top].end), widen(blocks[top].below)
    return start, end, top
