"""Into what each side's words are split."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge, Le

Unit = Literal["word", "syllable", "bpe", "morph"]
Boundary = Literal["token", "attached"]


@dataclass(frozen=True)
class SubwordSettings:
    # Each side's unit: whole words, orthographic syllables, byte-pair encoding, or Morfessor's morphs.
    source: Unit = "word"
    target: Unit = "word"
    # The word-boundary token stands by itself before each word, or is attached to the word's first piece.
    boundary: Boundary = "attached"
    # The most pieces that byte-pair encoding learns for a language, beyond its letters.
    merges: Annotated[int, Ge(1), Le(1_000_000)] = 3000
    # Morphs are learnt from this many of the commonest words. The time grows with it.
    morph_words: Annotated[int, Ge(1)] = 10_000

    @property
    def splits(self) -> bool:
        return self.source != "word" or self.target != "word"
