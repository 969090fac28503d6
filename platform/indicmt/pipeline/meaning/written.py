"""Counting the negators that options write, in whole words or in pieces."""

from collections.abc import Mapping, Sequence

import numpy as np

from indicmt.engine.arrays import Longs, owners
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import UNKNOWN, Vocabulary
from indicmt.subword.marks import BOUNDARY
from indicmt.subword.segmenter import Segmenter


def count_negators(
    phrases: Sentences, spelt: Mapping[int, str], negators: Sequence[str], segmenter: Segmenter | None
) -> Longs:
    """For each phrase. `spelt` has each of their ids in lower case. One that a further piece continues is none."""
    pieces = Vocabulary()
    spellings = [list(map(pieces.add, segmenter.split(word) if segmenter else [word])) for word in negators]
    numbers, continues = np.full(max(spelt, default=0) + 1, UNKNOWN), np.zeros(max(spelt, default=0) + 1, np.bool_)
    numbers[list(spelt)] = [pieces.ids.get(piece, UNKNOWN) for piece in spelt.values()]
    if segmenter:
        continues[list(spelt)] = [not piece.startswith(BOUNDARY) and segmenter.joins(piece) for piece in spelt.values()]
    places = np.flatnonzero((numbers != UNKNOWN)[phrases.words])
    phrase_of = owners(phrases.offsets)[places]
    room, counts = phrases.offsets[phrase_of + 1] - places, np.zeros(phrases.size, np.int64)
    for spelling in spellings:
        found = np.flatnonzero(room >= len(spelling))
        for step, piece in enumerate(spelling):
            found = found[numbers[phrases.words[places[found] + step]] == piece]
        following = phrases.words.take(places[found] + len(spelling), mode="clip")
        np.add.at(counts, phrase_of[found[(room[found] == len(spelling)) | ~continues[following]]], 1)
    return counts
