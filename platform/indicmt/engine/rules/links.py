"""A word-aligned corpus, indexed for rule extraction."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, offsets_of, owners
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


class Side(NamedTuple):
    """One language of the corpus. A token is an index into `words`."""

    words: Ints
    offsets: Longs  # (sentences + 1,)
    linked: Ints  # (links,) the token at this end of each link

    def link_counts(self) -> Longs:
        """Of each token."""
        return np.bincount(self.linked, minlength=len(self.words))


class AlignedCorpus(NamedTuple):
    """Links are in order of target token, then of source token."""

    source: Side
    target: Side
    first_link: Longs  # (target tokens + 1,) token t has links `first_link[t]` up to `first_link[t + 1]`


def index_links(source: Sentences, target: Sentences, links: Sentences) -> AlignedCorpus:
    """`links` holds each sentence's ascending `target position * LINK_BASE + source position`."""
    if not source.size == target.size == links.size:
        raise ValueError(f"{source.size} source and {target.size} target sentences have {links.size} alignments")
    sentence = owners(links.offsets)
    target_positions, source_positions = np.divmod(links.words, LINK_BASE)
    source_side, target_side = _side(source, sentence, source_positions), _side(target, sentence, target_positions)
    if np.any((np.diff(links.words) <= 0) & (np.diff(sentence) == 0)):
        raise ValueError("a sentence's links must ascend")
    first_link = offsets_of(target_side.link_counts())
    return AlignedCorpus(source_side, target_side, first_link)


def _side(text: Sentences, sentence: Ints, positions: Ints) -> Side:
    if np.any((positions < 0) | (positions >= text.lengths[sentence])):
        raise ValueError("a link points outside its sentence")
    # The copies are writable even if the text is memory-mapped, so kernels see one type and compile once.
    return Side(np.array(text.words), np.array(text.offsets), (text.offsets[sentence] + positions).astype(np.int32))
