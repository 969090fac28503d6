"""Keeping out of all rules the placeholders that a rule would drop or invent."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Mask
from indicmt.engine.rules.links import AlignedCorpus


def unmatched_placeholders(corpus: AlignedCorpus, placeholders: Sequence[tuple[int, int]]) -> tuple[Mask, Mask]:
    """The source and the target tokens that are placeholders, yet not linked to exactly one of their own kind."""
    source, target = corpus.source, corpus.target
    source_words, target_words = source.words[source.linked], target.words[target.linked]
    matching = np.zeros(len(source_words), np.bool_)
    for source_id, target_id in placeholders:
        matching |= (source_words == source_id) & (target_words == target_id)
    source_mask, target_mask = (
        np.isin(side.words, [pair[column] for pair in placeholders])
        & (np.bincount(side.linked[matching], minlength=len(side.words)) != 1)
        for column, side in enumerate((source, target))
    )
    return source_mask, target_mask
