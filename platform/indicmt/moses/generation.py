"""Generation tables: lines of `read written scores`, where both are a target word's factors."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, offsets_of, ranges
from indicmt.engine.search.expansion import number_keys
from indicmt.engine.trie import Trie
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses.blocks import read_blocks
from indicmt.moses.tables import Widths, logarithms, read_values


class Generation(NamedTuple):
    """The values of node n generate the entries `first[n]` up to `first[n + 1]`."""

    keys: Trie
    first: Longs
    values: Ints  # (entries, factors written)
    scores: Floats  # natural logarithms


def read_generation(path: Path, score_count: int, target: Vocabulary, widths: Widths) -> Generation:
    """As in Moses, further scores are skipped, and of an entry that is listed twice the last holds."""
    value_parts, score_parts = [], []
    for block in read_blocks(path, fields=1):
        block.refuse_rows(
            block.lengths(0) < 2 + score_count,
            f"expected two words and {score_count} scores. "
            "Check that the file is whole, and is the one that moses.ini describes.",
        )
        first = block.bounds[:, 0]
        value_parts.append(np.hstack([read_values(block, first + side, target, widths[side]) for side in (0, 1)]))
        score_parts.append(logarithms(block, ranges(first + 2, np.full(len(first), score_count)), score_count))
    if not value_parts:
        raise IndicMTError(f"{path} holds no words.")
    values, lines = np.unique(np.concatenate(value_parts)[::-1], axis=0, return_index=True)
    keys, nodes = number_keys(list(values.T[: widths[0]]))  # ascending, since the values are
    first_entry = offsets_of(np.bincount(nodes, minlength=keys.size))
    return Generation(keys, first_entry, values[:, widths[0] :], np.concatenate(score_parts)[::-1][lines])
