"""Which training pairs to keep. Whole pairs are dropped, never single lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from indicmt.corpus.settings import CorpusSettings
from indicmt.engine.arrays import Longs, Mask

SHORT_QUOTE = 4  # fewer words than this recur by chance, even as a whole sentence
LONG_QUOTE = 8  # this many do not, even within a sentence

Words = tuple[str, ...]
Line = Sequence[Sequence[str]]  # the tokens of each sentence


class Measures(NamedTuple):
    """What cleaning needs to know of one language's lines."""

    lengths: Longs  # in tokens
    held_out: Mask  # the line is or quotes a held-out one
    absent: Mask | bool = False  # the row is of other languages, so it is neither kept nor counted as dropped


def wording(tokens: Iterable[str]) -> str:
    """Equal for lines that differ only in letter case, spacing and punctuation."""
    return "".join(_words(tokens))


def _words(tokens: Iterable[str]) -> Words:
    return tuple(" ".join([token for token in tokens if token[0].isalnum() or token[-1].isdigit()]).casefold().split())


def _openings(words: Words) -> Iterator[Words]:
    """The SHORT_QUOTE words from each place."""
    return zip(*[words[skip:] for skip in range(SHORT_QUOTE)], strict=False)


class HeldOut:
    """The text that nothing may learn from: the held-out lines, and their long sentences."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._wordings: set[str] = set()
        self._quotes: dict[Words, set[Words]] = defaultdict(set)  # by their first words
        for line in lines:
            self._wordings.update("".join(words) for words in map(_words, line) if len(words) >= LONG_QUOTE)
            if words := _words(chain(*line)):
                self._wordings.add("".join(words))
                self._quotes[words[:SHORT_QUOTE]].add(words)

    def bars(self, line: Line) -> bool:
        """Whether the line is such a text, or quotes a whole line: a short one as sentences, a long one anywhere."""
        words = _words(chain(*line))
        if "".join(words) in self._wordings:
            return True
        if self._quotes.keys().isdisjoint(_openings(words)):
            return False
        edges = {0, *accumulate(len(_words(sentence)) for sentence in line)}
        return any(
            words[start : start + len(quote)] == quote
            and (len(quote) >= LONG_QUOTE or {start, start + len(quote)} <= edges)
            for start, opening in enumerate(_openings(words))
            for quote in self._quotes.get(opening, ())
        )


def clean(source: Measures, target: Measures, settings: CorpusSettings) -> tuple[Mask, dict[str, int]]:
    """The pairs to keep, and how many were dropped for each reason. A pair counts under the first that applies."""
    shorter, longer = np.minimum(source.lengths, target.lengths), np.maximum(source.lengths, target.lengths)
    faults = {
        "held out": source.held_out | target.held_out,
        "empty": shorter == 0,
        "too long": longer > settings.max_length,
        "length ratio": longer > settings.max_ratio * shorter,
    }
    kept = np.ones(len(shorter), np.bool_) ^ (source.absent | target.absent)
    dropped = {}
    for reason, faulty in faults.items():
        dropped[reason] = int((kept & faulty).sum())
        kept &= ~faulty
    return kept, dropped
