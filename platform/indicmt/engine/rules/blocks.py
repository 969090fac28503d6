"""Orientations judged by neighbouring phrase pairs, or by blocks of any size (Galley and Manning 2008).

These are Moses's `phrase-msd` and `hier-mslr`, and keep two of its oddities, so that its tables and ours are alike:
towards the next phrase it looks at the blocks that end at the next target word, not those that start there;
and a block that starts at the last source word counts only if it is adjacent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Longs, Records, offsets_of
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.rules.links import AlignedCorpus
from indicmt.engine.rules.orientation import Orientations, word_orientations
from indicmt.engine.rules.table import DISCONTINUOUS, LEFTWARD, MONOTONE, RIGHTWARD, SWAP

_STARTS, _ENDS = 1, 2


class _Corners(NamedTuple):
    """One sentence pair's blocks: the pairs of spans that hold a link and that no link leaves."""

    # [t + 1, s + 1] whether a block whose last target word is t _STARTS or _ENDS at source word s. The rim stays empty.
    marks: NDArray[np.uint8]
    links_before: Longs  # (source tokens + 1,)
    max_length: int  # of a block, on either side


def phrase_orientations(corpus: AlignedCorpus, spans: Records, max_length: int) -> Orientations:
    """MONOTONE, SWAP or DISCONTINUOUS. `spans` are in order of sentence."""
    return np.minimum(block_orientations(corpus, spans, max_length), np.uint8(DISCONTINUOUS))


def block_orientations(corpus: AlignedCorpus, spans: Records, max_length: int | None = None) -> Orientations:
    """MONOTONE, SWAP, LEFTWARD or RIGHTWARD. `spans` are in order of sentence."""
    shape = [int(np.diff(side.offsets).max(initial=0)) + 2 for side in (corpus.target, corpus.source)]
    links_before = offsets_of(corpus.source.link_counts())
    orientations = word_orientations(corpus, spans)
    _refine(corpus, _Corners(np.empty(shape, np.uint8), links_before, max_length or max(shape)), spans, orientations)
    return orientations


@kernel
def _refine(corpus: AlignedCorpus, corners: _Corners, spans: Records, orientations: Orientations) -> None:
    """Turn the orientations by word links into those by blocks."""
    for number in range(len(spans)):
        span = spans[number]
        sentence = span["sentence"]
        if number == 0 or sentence != spans[number - 1]["sentence"]:
            _mark_blocks(corpus, corners, sentence)
        source, target = corpus.source.offsets[sentence], corpus.target.offsets[sentence]
        before, after = span["source_start"] - source, span["source_end"] - source + 1  # as columns of `marks`
        words = corpus.source.offsets[sentence + 1] - source
        for side in range(2):
            row = corners.marks[span["target_end"] - target + 1 if side else span["target_start"] - target]
            adjacent = (row[before] & _ENDS) != 0, (row[after] & _STARTS) != 0
            further = _any_marked(row, 1, before, _ENDS), _any_marked(row, after + 1, words, _STARTS)
            if orientations[number, side] == MONOTONE or adjacent[side]:
                orientations[number, side] = MONOTONE
            elif orientations[number, side] == SWAP or adjacent[1 - side]:
                orientations[number, side] = SWAP
            else:
                orientations[number, side] = LEFTWARD if further[1 - side] and not further[side] else RIGHTWARD


@inner
def _any_marked(row: NDArray[np.uint8], start: int, end: int, mark: int) -> bool:
    marks = 0
    for column in range(start, end):
        marks |= row[column]
    return (marks & mark) != 0


@inner
def _mark_blocks(corpus: AlignedCorpus, corners: _Corners, sentence: int) -> None:
    first, stop = corpus.target.offsets[sentence], corpus.target.offsets[sentence + 1]
    source = corpus.source.offsets[sentence], corpus.source.offsets[sentence + 1]
    for row in range(stop - first + 2):
        for column in range(source[1] - source[0] + 2):
            corners.marks[row, column] = 0
    for last in range(first, stop):
        start, end = source[1], source[0]  # the least source span that holds the target span's links
        for token in range(last, max(first - 1, last - corners.max_length), -1):
            for link in range(corpus.first_link[token], corpus.first_link[token + 1]):
                start, end = min(start, widen(corpus.source.linked[link])), max(end, corpus.source.linked[link] + 1)
            links = corpus.first_link[last + 1] - corpus.first_link[token]
            if links and links == corners.links_before[end] - corners.links_before[start]:
                _mark_block(corners, last - first + 1, start, end, source)


@inner
def _mark_block(corners: _Corners, row: int, start: int, end: int, source: tuple[int, int]) -> None:
    """The source span, and each that also takes in unlinked words at an edge."""
    for token in range(start, max(source[0], end - corners.max_length) - 1, -1):
        if corners.links_before[token] < corners.links_before[start]:
            break
        corners.marks[row, token - source[0] + 1] |= _STARTS
    for token in range(end, min(source[1], start + corners.max_length) + 1):
        if corners.links_before[token] > corners.links_before[end]:
            break
        corners.marks[row, token - source[0]] |= _ENDS
