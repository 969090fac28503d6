"""Which training pairs to keep. Whole pairs are dropped, never single lines."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from indicmt.corpus.settings import CorpusSettings
from indicmt.engine.arrays import Longs, Mask


class Measures(NamedTuple):
    """What cleaning needs to know of one language's lines."""

    lengths: Longs  # in tokens
    held_out: Mask  # the line also stands in a held-out set


def wording(tokens: Iterable[str]) -> str:
    """Equal for lines that differ only in letter case, spacing and punctuation."""
    return "".join(token for token in tokens if token[0].isalnum()).casefold()


def clean(source: Measures, target: Measures, settings: CorpusSettings) -> tuple[Mask, dict[str, int]]:
    """The pairs to keep, and how many were dropped for each reason. A pair counts under the first that applies."""
    shorter, longer = np.minimum(source.lengths, target.lengths), np.maximum(source.lengths, target.lengths)
    faults = {
        "held out": source.held_out | target.held_out,
        "empty": shorter == 0,
        "too long": longer > settings.max_length,
        "length ratio": longer > settings.max_ratio * shorter,
    }
    kept = np.ones(len(shorter), np.bool_)
    dropped = {}
    for reason, faulty in faults.items():
        dropped[reason] = int((kept & faulty).sum())
        kept &= ~faulty
    return kept, dropped
