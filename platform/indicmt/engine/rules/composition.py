"""The links and the reordering of two rules, one taken after the other."""

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, owners, ranges
from indicmt.engine.numbering import group, pair_keys
from indicmt.engine.rules.table import DISCONTINUOUS, LINK_BASE, MONOTONE, SWAP, PhraseTable, no_reordering
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie


def compose_links(left: PhraseTable, right: PhraseTable, first: Index, second: Index) -> tuple[Trie, Ints]:
    """`alignments` and `alignment` for the rules `first[i]` then `second[i]`: words that share a pivot word."""
    *nodes, numbers = _distinct(left.alignment[first], right.alignment[second])
    into, onward = left.alignments.spell(nodes[0]), right.alignments.spell(nodes[1])
    pivot, source = np.divmod(into.words, LINK_BASE)
    arrivals = owners(into.offsets).astype(np.int64) * LINK_BASE + pivot  # ascending, as the links are
    target, pivot = np.divmod(onward.words, LINK_BASE)
    owner = owners(onward.offsets).astype(np.int64)
    starts, ends = (np.searchsorted(arrivals, owner * LINK_BASE + pivot, side) for side in ("left", "right"))
    links = np.repeat(owner << 32 | target * LINK_BASE, ends - starts) + source[ranges(starts, ends - starts)]
    links = links[group(links).firsts()]
    trie, node = Trie.build(Sentences(links.astype(np.int32), np.searchsorted(links >> 32, np.arange(into.size + 1))))
    return trie, node[numbers]


def compose_reorderings(left: PhraseTable, right: PhraseTable, first: Index, second: Index) -> tuple[Floats, Ints]:
    """`reorderings` and `reordering` for the same rules, if the two steps reorder independently."""
    kinds = left.orientations
    if not kinds:
        return no_reordering(len(first))
    *rows, numbers = _distinct(left.reordering[first], right.reordering[second])
    one, other = (
        np.exp(table.reorderings[row]).reshape(-1, kinds) for table, row in zip((left, right), rows, strict=True)
    )
    composed = np.einsum("ra,rb,abc->rc", one, other, _outcomes(kinds))
    return np.log(composed).reshape(-1, 2 * kinds).astype(np.float32), numbers


def _outcomes(kinds: int) -> Floats:
    """[a, b, c] the probability that orientation a, followed by b, comes to c."""
    outcomes = np.zeros((kinds,) * 3, np.float32)
    outcomes[MONOTONE] = outcomes[:, MONOTONE] = np.eye(kinds)
    outcomes[SWAP, SWAP, MONOTONE] = 1
    jumps = np.arange(DISCONTINUOUS, kinds)
    outcomes[SWAP, jumps, jumps[::-1]] = outcomes[jumps, SWAP, jumps[::-1]] = 1  # a swap turns a jump round
    outcomes[DISCONTINUOUS:, DISCONTINUOUS:] = 1 / kinds  # the second jump may undo the first
    return outcomes


def _distinct(one: Index, other: Index) -> tuple[Index, Index, Ints]:
    """The distinct pairs, side by side, and each pair's number among them."""
    alike = group(pair_keys(one, other.astype(np.int64)))
    return one[alike.firsts()], other[alike.firsts()], alike.numbers()
