"""How each phrase pair lies towards its neighbours, judged by word links: Moses's `wbe-msd-bidirectional`."""

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Records
from indicmt.engine.jit import inner, kernel
from indicmt.engine.rules.links import AlignedCorpus
from indicmt.engine.rules.table import DISCONTINUOUS, MONOTONE, SWAP

Orientations = NDArray[np.uint8]  # (occurrences, 2) towards the previous phrase, and towards the next


def word_orientations(corpus: AlignedCorpus, spans: Records) -> Orientations:
    orientations = np.empty((len(spans), 2), np.uint8)
    _orient(corpus, spans, orientations)
    return orientations


@kernel
def _orient(corpus: AlignedCorpus, spans: Records, orientations: Orientations) -> None:
    """The starts of the two sentences count as linked, and so do their ends."""
    for number in range(len(spans)):
        span = spans[number]
        sentence, before, after = span["sentence"], span["source_start"] - 1, span["source_end"]
        if span["target_start"] == corpus.target.offsets[sentence]:
            orientations[number, 0] = MONOTONE if before < corpus.source.offsets[sentence] else DISCONTINUOUS
        else:
            orientations[number, 0] = _orientation(corpus, span["target_start"] - 1, before, after)
        if span["target_end"] == corpus.target.offsets[sentence + 1]:
            orientations[number, 1] = MONOTONE if after == corpus.source.offsets[sentence + 1] else DISCONTINUOUS
        else:
            orientations[number, 1] = _orientation(corpus, span["target_end"], after, before)


@inner
def _orientation(corpus: AlignedCorpus, neighbour: int, same_side: int, other_side: int) -> int:
    """By which of the two tokens that flank the source span the target span's `neighbour` is linked to."""
    monotone = swap = False
    for link in range(corpus.first_link[neighbour], corpus.first_link[neighbour + 1]):
        monotone |= corpus.source.linked[link] == same_side
        swap |= corpus.source.linked[link] == other_side
    if monotone == swap:
        return DISCONTINUOUS
    return MONOTONE if monotone else SWAP
