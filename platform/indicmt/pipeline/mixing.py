"""How a system uses several corpora, lexicons and texts."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class MixSettings:
    # Pool all the files in one phrase table and one language model, in which each has a tuned weight. Otherwise the
    # pair's own files count alike, and each borrowed language has a table and a language model to itself.
    weigh: bool = False
    # Also learn from a corpus folder's `lexicon`, `mono`, `train-NAME`, `lexicon-NAME` and `mono-NAME` sets.
    folders: bool = False


class Origin(NamedTuple):
    """A file, or aligned files, that a model learns from."""

    name: str  # of its weight
    borrowed: bool
    parallel: bool  # it gives rules
    prose: bool  # it gives the language model text


class Origins(NamedTuple):
    """Empty for a system that does not weigh them."""

    each: tuple[Origin, ...] = ()  # in the order of their first lines
    rows: bytes = b""  # for each line of the text, the place of its origin in `each`

    @property
    def parallel(self) -> dict[int, Origin]:
        return {place: origin for place, origin in enumerate(self.each) if origin.parallel}

    @property
    def mixture(self) -> dict[str, object]:
        """The further settings of a language model's stage, if it has several texts to interpolate."""
        texts = {origin.name: place for place, origin in enumerate(self.each) if origin.prose}
        return {"mixture": Mixture(texts, self.rows)} if len(texts) > 1 else {}


@dataclass(frozen=True)
class Mixture:
    texts: dict[str, int]  # each one's byte in `rows`, by name
    rows: bytes
