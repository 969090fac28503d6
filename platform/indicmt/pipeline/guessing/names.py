"""Telling names from ordinary words: by the user's list, by a parser's tags, or by capitals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_OPENERS = frozenset("\"'“‘:")  # after these a capital says nothing
MIN_HEADLINE = 3  # words


class Listed(NamedTuple):
    start: int
    words: list[str]
    spelling: list[str]  # empty if it is left to the transliterator


class NameList:
    def __init__(self, spellings: Mapping[str, Sequence[str]]) -> None:
        """Each name's tokens, joined by spaces, with those of its spelling."""
        self._by_first: dict[str, list[tuple[list[str], list[str]]]] = {}
        for name in sorted(spellings, key=len, reverse=True):
            self._by_first.setdefault(name.split()[0].lower(), []).append((name.split(), list(spellings[name])))

    def find(self, words: list[str], origin: Sequence[int]) -> Iterator[Listed]:
        """The longest names in a sentence, which do not overlap. `origin` has the words' places in the text.

        Case counts, except in the word that opened the sentence, which was truecased.
        """
        opening = min((place for place, word in zip(origin, words, strict=True) if word[0].isalpha()), default=0)
        end = 0
        for start, word in enumerate(words):
            for name, spelling in self._by_first.get(word.lower(), ()):
                first = name[0] if origin[start] == opening else word
                if start >= end and [first, *words[start + 1 : start + len(name)]] == name:
                    yield Listed(start, name, spelling)
                    end = start + len(name)


def likely_names(words: Sequence[str], tags: Sequence[str]) -> list[bool]:
    """For each word of a truecased sentence. `tags` are the universal ones, if there is a parser."""
    cased = [word for word in words if word[0].isupper() or word[0].islower()]
    if len(cased) >= MIN_HEADLINE and all(word[0].isupper() for word in cased if len(word) > 3):
        return [False] * len(words)
    if tags:
        return [tag == "PROPN" for tag in tags]
    return [word[0].isupper() and before not in _OPENERS for before, word in zip(["", *words], words, strict=False)]
