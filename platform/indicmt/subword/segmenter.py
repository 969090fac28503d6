"""One language's words to pieces, and back.

Only words in the language's own script are split, and the first piece of each begins with BOUNDARY. Any other
token, such as a placeholder, a punctuation mark or a foreign name, is a piece that joins nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import regex

from indicmt.errors import IndicMTError
from indicmt.subword.marks import BOUNDARY
from indicmt.subword.morphs import learn_morphs, morph_splitter
from indicmt.subword.settings import Boundary, SubwordSettings, Unit
from indicmt.subword.syllables import syllables
from indicmt.subword.well_formed import mended

MAX_LETTERS = 100  # a longer token is no word, and its pieces would swell the search
_CACHED_WORDS = 1 << 17


@dataclass(frozen=True)
class Segmenter:
    """Its fields are JSON data, and all that it needs."""

    script: str  # ISO 15924
    unit: Unit
    boundary: Boundary
    model: Any = None  # what the unit has learnt

    @staticmethod
    def learn(counts: Mapping[str, int], script: str, unit: Unit, settings: SubwordSettings) -> "Segmenter":
        """From the counts of a text's tokens."""
        untrained = Segmenter(script, unit, settings.boundary)
        words = {word: count for word, count in counts.items() if untrained.splits(word)}
        if unit != "word" and not words:
            raise IndicMTError(
                f"The training text has no word in the script {script}, so it cannot be split into subwords. "
                "Check the language's script in pairs/languages.yaml, or use another system, such as phrase."
            )
        if unit == "bpe":
            from indicmt.subword.bpe import learn_bpe  # late: other models start sooner without sentencepiece

            return Segmenter(script, unit, settings.boundary, learn_bpe(words, settings.merges))
        if unit == "morph":
            return Segmenter(script, unit, settings.boundary, learn_morphs(words, settings.morph_words))
        return untrained

    def splits(self, token: str) -> bool:
        """Whether the token is a word that `split` marks with a boundary."""
        return len(token) <= MAX_LETTERS and self.joins(token)

    def joins(self, letters: str) -> bool:
        """Whether a piece that spells `letters` can be part of a longer word."""
        return self.unit != "word" and bool(self._own_letters.fullmatch(letters))

    @cached_property
    def split(self) -> Callable[[str], Sequence[str]]:
        """From a token to its pieces, of which there is at least one."""
        return lru_cache(_CACHED_WORDS)(self._split)

    def join(self, pieces: Sequence[str]) -> str:
        """The token that the pieces of one word spell. It is empty if they hold no letter for their signs."""
        letters = "".join(piece.removeprefix(BOUNDARY) for piece in pieces)
        return mended(letters) if self._own_letters.fullmatch(letters) else letters

    def _split(self, token: str) -> tuple[str, ...]:
        if not self.splits(token):
            return (BOUNDARY + token if self.joins(token) or token.startswith(BOUNDARY) else token,)
        first, *others = self._cut(token)
        first = first.removeprefix(BOUNDARY)
        return (BOUNDARY, first, *others) if first and self.boundary == "token" else (BOUNDARY + first, *others)

    @cached_property
    def _cut(self) -> Callable[[str], list[str]]:
        if self.unit == "bpe":
            from indicmt.subword.bpe import bpe_splitter  # late, as above

            return bpe_splitter(self.model)
        return morph_splitter(self.model) if self.unit == "morph" else syllables

    @cached_property
    def _own_letters(self) -> regex.Pattern[str]:
        try:
            return regex.compile(rf"(?:(?=[\p{{L}}\p{{M}}])[\p{{scx={self.script}}}\p{{scx=Zinh}}]|[\u200c\u200d])*")
        except regex.error:  # ISO 15924 has codes that Unicode lacks
            return regex.compile(r"[\p{L}\p{M}\u200c\u200d]*")
