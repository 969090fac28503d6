"""How widely the decoder searches."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge, Le

MAX_DISTORTION = 60  # coverage beyond the first gap must fit one machine word
MAX_POP_LIMIT = 100_000
MAX_NBEST = 10_000  # the longest n-best list that a user may ask for


@dataclass(frozen=True)
class SearchSettings:
    # The longest jump in the source, in words. 0 translates in the source's order.
    distortion_limit: Annotated[int, Ge(0), Le(MAX_DISTORTION)] = 8
    # Hypotheses made for each number of source words covered.
    pop_limit: Annotated[int, Ge(1), Le(MAX_POP_LIMIT)] = 1000
    # Translations of one source phrase, from one table, that the search may use. 0 allows all.
    table_limit: Annotated[int, Ge(0)] = 20
