"""Translations proposed for a few words of one batch, beside those of the tables."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Suggestion(NamedTuple):
    start: int  # among the batch's words, in the order of the search
    length: int  # within one segment
    words: Sequence[str]  # they need not be in the target's vocabulary
    features: Mapping[str, float]  # by their names in the model
    forced: bool = False  # nothing but the forced suggestions for this very span may translate its words
