"""Links that are known before any model is trained, such as those between two writings of one number."""

import numpy as np

from indicmt.engine.arrays import Ints, Longs, owners
from indicmt.engine.sentences import Sentences


def anchor(source: Sentences, target: Sentences, source_links: Ints, target_links: Ints) -> None:
    """Link, in place, the tokens of a sentence pair that bear the same mark.

    `source` and `target` hold a positive mark for each token, or zero. A mark that stands twice on one side
    is left to the model. No other marked token stays linked to an anchored one.
    """
    (source_keys, source_tokens), (target_keys, target_tokens) = _lone_marks(source), _lone_marks(target)
    _, in_source, in_target = np.intersect1d(source_keys, target_keys, assume_unique=True, return_indices=True)
    _point(source, source_links, source_tokens[in_source], target, target_tokens[in_target])
    _point(target, target_links, target_tokens[in_target], source, source_tokens[in_source])


def _lone_marks(marks: Sentences) -> tuple[Longs, Longs]:
    """The (sentence, mark) keys that occur once, and their tokens."""
    tokens = np.flatnonzero(marks.words)
    keys = owners(marks.offsets)[tokens].astype(np.int64) << 32 | marks.words[tokens]
    keys, first, counts = np.unique(keys, return_index=True, return_counts=True)
    return keys[counts == 1], tokens[first[counts == 1]]


def _point(marks: Sentences, links: Ints, tokens: Longs, other: Sentences, partners: Longs) -> None:
    other_start = other.offsets[owners(marks.offsets)]
    rivals = np.flatnonzero((marks.words != 0) & (links >= 0))
    links[rivals[np.isin(other_start[rivals] + links[rivals], partners)]] = -1
    links[tokens] = partners - other_start[tokens]
