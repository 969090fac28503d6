"""How widely the decoder searches."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge, Le

MAX_DISTORTION = 60  # coverage beyond the first gap must fit one machine word
MAX_SPAN = 255  # a gap's place in its rule's span must fit one byte
MAX_POP_LIMIT = 100_000
MAX_NBEST = 10_000  # the longest n-best list that a user may ask for


@dataclass(frozen=True)
class SearchSettings:
    # The longest jump in the source, in words. 0 translates in the source's order.
    distortion_limit: Annotated[int, Ge(0), Le(MAX_DISTORTION)] = 8
    # Hypotheses made for each number of source words covered or, in the chart, for each source word.
    pop_limit: Annotated[int, Ge(1), Le(MAX_POP_LIMIT)] = 1000
    # Translations of one source phrase, from one table, that the search may use. 0 allows all.
    table_limit: Annotated[int, Ge(0)] = 20
    # `stack` moves phrases about. `chart` nests rules with gaps, and has no distortion or reordering model.
    algorithm: Literal["stack", "chart"] = "stack"
    # The most source words that a rule with gaps may cover in the chart, unless it stands for a part of a tree.
    max_span: Annotated[int, Ge(1), Le(MAX_SPAN)] = 20
