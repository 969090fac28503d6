"""Numbering the pairs of words that meet in a sentence pair, once, so that training needs no hash table."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, offsets_of, owners
from indicmt.engine.jit import kernel
from indicmt.engine.sentences import Sentences


class WordPairs(NamedTuple):
    """A parallel corpus with a (source length, target length) grid of pair numbers for each sentence."""

    source: Sentences
    target: Sentences
    grids: Sentences  # each in row-major order


def number_pairs(source: Sentences, target: Sentences) -> tuple[WordPairs, int]:
    """The corpus's grids, and the number of distinct pairs. A source word's pairs have consecutive numbers."""
    offsets = offsets_of(source.lengths * target.lengths)
    pairs = WordPairs(source, target, Sentences(np.empty(offsets[-1], np.int32), offsets))
    latest = np.full(target.words.max(initial=0) + 1, -1, np.int32)
    return pairs, _fill_grids(pairs, np.argsort(source.words, kind="stable"), owners(source.offsets), latest)


@kernel
def _fill_grids(pairs: WordPairs, tokens_by_word: Longs, sentence_of: Ints, latest: Ints) -> int:
    """`latest` holds each target word's newest pair: the current source word's, if it is at least `first`."""
    source, target, grids = pairs
    count, first, word = 0, 0, -1
    for token in tokens_by_word:
        if source.words[token] != word:
            first, word = count, source.words[token]
        sentence = sentence_of[token]
        partners = target.words[target.offsets[sentence] : target.offsets[sentence + 1]]
        row = grids.offsets[sentence] + (token - source.offsets[sentence]) * len(partners)
        for position, partner in enumerate(partners):
            if latest[partner] < first:
                latest[partner] = count
                count += 1
            grids.words[row + position] = latest[partner]
    return count
