"""The settings that only `engine: moses` has."""

from dataclasses import dataclass
from typing import Literal

Symmetrization = Literal[
    "grow-diag-final-and", "grow-diag-final", "grow-diag", "grow", "intersect", "union", "srctotgt", "tgttosrc"
]


@dataclass(frozen=True)
class MosesSettings:
    # The folder that holds Moses's bin/ and scripts/, relative to the workspace. By default, the variable MOSES.
    home: str | None = None
    # The folder that holds mgiza, mkcls, snt2cooc and merge_alignment.py. By default, the variable MGIZA.
    mgiza: str | None = None
    # How the two directions' word alignments are joined.
    symmetrization: Symmetrization = "grow-diag-final-and"
