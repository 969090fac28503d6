"""Links within the entries of a lexicon, where every word is part of the translation."""

import numpy as np

from indicmt.engine.arrays import Ints, Mask, offsets_of, owners, ranges
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


def complete_links(source: Sentences, target: Sentences, links: Sentences, entries: Mask) -> Sentences:
    """`links`, and in the pairs that `entries` marks, links from each unlinked word to the whole other side.

    Extraction treats an unlinked word as optional, so "bedroom" would yield "sleeping" beside "sleeping room".
    """
    sizes = source.lengths * target.lengths * entries
    pair = owners(offsets_of(sizes))
    target_position, source_position = np.divmod(ranges(np.zeros_like(sizes), sizes), source.lengths[pair])
    linked_pair = owners(links.offsets)
    linked_target, linked_source = np.divmod(links.words, LINK_BASE)
    wanted = (
        _unlinked(source, linked_pair, linked_source)[source.offsets[pair] + source_position]
        | _unlinked(target, linked_pair, linked_target)[target.offsets[pair] + target_position]
    )
    pairs = np.append(linked_pair, pair[wanted])
    codes = np.append(links.words, (target_position * LINK_BASE + source_position)[wanted]).astype(np.int32)
    return Sentences(codes[np.lexsort((codes, pairs))], offsets_of(np.bincount(pairs, minlength=links.size)))


def _unlinked(text: Sentences, pairs: Ints, positions: Ints) -> Mask:
    unlinked = np.ones(len(text.words), np.bool_)
    unlinked[text.offsets[pairs] + positions] = False
    return unlinked
