"""Word classes for every word, rare and unseen ones too."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from indicmt.engine.sentences import Sentences
from indicmt.syntax.clusters import cluster_words
from indicmt.syntax.treebank import Column

# A rarer word would get whatever class suits its few neighbours, so it is pooled with those that end alike.
MIN_COUNT = 3
ENDING = 2  # characters


@dataclass(frozen=True)
class WordClasses:
    classes: dict[str, int]  # of words and of pools

    @staticmethod
    def learn(text: Sentences, words: Sequence[str], count: int) -> "WordClasses":
        counts = np.bincount(text.words, minlength=len(words)).tolist()
        kept = Column.of([word if seen >= MIN_COUNT else _pool(word) for word, seen in zip(words, counts, strict=True)])
        classes = cluster_words(text._replace(words=kept.ids[text.words]), len(kept.names), count)
        return WordClasses(dict(zip(kept.names, classes.tolist(), strict=True)))

    def of(self, word: str) -> str:
        """Empty if nothing like the word was seen."""
        return str(self.classes.get(word, self.classes.get(_pool(word), "")))


def _pool(word: str) -> str:
    """No word begins with a space."""
    return " capital" if word[0].isupper() else f" {word[-ENDING:]}"
