"""Stem recall: METEOR's recall with its exact and stem matches, at equal weight (Banerjee and Lavie 2005)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

from indicmt.evaluate.folding import fold
from indicmt.subword.stemmer import Stemmer


class StemRecall:
    """Scores outputs against one set of references. The stemmer rests on those alone, so it favours no system."""

    def __init__(self, references: Sequence[str], language: str) -> None:
        counts = Counter(fold(" ".join(references)).split())
        stem = cache(Stemmer.learn(counts, language).stem)
        letters = set(filter(str.isalnum, "".join(counts)))

        @cache
        def stems(word: str) -> list[str]:
            """Without punctuation, and without words in a foreign script, which are many and match nothing."""
            return [stem(token) for token in fold(word).split() if not letters.isdisjoint(token)]

        self._stems = stems
        self._wanted = [self._count(line) for line in references]
        self._total = sum(wanted.total() for wanted in self._wanted)

    def score(self, outputs: Sequence[str]) -> float | None:
        """The percentage of the references' words whose stem is in their line's output, if they have any words.

        A word of the output matches once. Punctuation does not count.
        """
        lines = zip(self._wanted, map(self._count, outputs), strict=True)
        matched = sum(min(wanted[stem], found[stem]) for wanted, found in lines for stem in wanted.keys() & found)
        return 100 * matched / self._total if self._total else None

    def _count(self, line: str) -> Counter[str]:
        return Counter(chain.from_iterable(map(self._stems, line.split())))
