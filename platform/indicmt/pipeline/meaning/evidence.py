"""One side of an aligned corpus, as sets of lower-case words are counted in it."""

from collections.abc import Iterable, Sequence

import numpy as np

from indicmt.engine.arrays import Index, Longs, Mask, owners
from indicmt.engine.rules.links import Side
from indicmt.engine.vocabulary import Vocabulary


class Evidence:
    """A set of words is a mask over `words`."""

    def __init__(self, side: Side, spellings: Sequence[str]) -> None:
        folded = Vocabulary()
        ids = np.array([folded.add(word.lower()) for word in spellings], np.int32)
        self.words, self.ids = folded.words, folded.ids
        self.tokens, self.offsets, self.line_of = ids[side.words], side.offsets, owners(side.offsets)
        self.linked = side.linked  # the token at this end of each link
        self.ends = self.tokens[side.linked]  # and its word
        self.counts = self.tally(self.tokens)
        self.lettered = np.array([word[0].isalpha() for word in self.words], np.bool_)
        self.capitalised = np.array([word.istitle() and len(word) > 1 for word in spellings], np.bool_)[side.words]

    def tally(self, words: Index) -> Longs:
        return np.bincount(words, minlength=len(self.words))

    def among(self, words: Iterable[str]) -> Mask:
        return self.tally(np.array([self.ids[word] for word in words if word in self.ids], np.int32)) > 0

    def listed(self, words: Mask) -> list[str]:
        """The commonest first."""
        chosen = np.flatnonzero(words)
        return [self.words[word] for word in chosen[np.argsort(-self.counts[chosen], kind="stable")].tolist()]

    def lines_with(self, words: Mask) -> Mask:
        return np.bincount(self.line_of[words[self.tokens]], minlength=len(self.offsets) - 1) > 0

    def linked_by(self, links: Mask) -> Longs:
        """For each word, its tokens that have one of these links."""
        return self.tally(self.tokens[np.unique(self.linked[links])])
