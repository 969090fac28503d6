"""The one stemmer, for every language: Snowball's where there is one, and else suffixes learnt from a corpus."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import regex
import snowballstemmer

from indicmt.subword.suffixes import learn_suffixes, without_suffix

SNOWBALL = {"en": "english", "hi": "hindi", "ne": "nepali", "ta": "tamil"}

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d'’-]*")


@dataclass(frozen=True)
class Stemmer:
    """Gives the forms of a word one key. Threads may share it."""

    algorithm: str | None  # Snowball's name for it
    suffixes: frozenset[str] = frozenset()  # used if there is no algorithm

    @classmethod
    def learn(cls, counts: Mapping[str, int], language: str) -> Self:
        """Each word that occurs counts once, since affixes show in the variety of words and not in their frequency."""
        if language in SNOWBALL:
            return cls(SNOWBALL[language])
        return cls(None, learn_suffixes(word.lower() for word in counts if counts[word] and _WORD.fullmatch(word)))

    def stem(self, word: str) -> str:
        """A key in lower case, which need not be a word or begin this one. Numbers and signs are not cut."""
        word = word.lower()
        if not _WORD.fullmatch(word):
            return word
        if self.algorithm:  # Snowball's objects hold the word in hand, so each call has its own
            return snowballstemmer.stemmer(self.algorithm).stemWord(word) or word
        return without_suffix(word, self.suffixes)

    def to_json(self) -> dict[str, Any]:
        return {"algorithm": self.algorithm, "suffixes": sorted(self.suffixes)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["algorithm"], frozenset(data["suffixes"]))
