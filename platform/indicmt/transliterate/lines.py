"""Transliterating lines with a model of words."""

from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple, Protocol

import regex

from indicmt.transliterate.protection import cut_at_spans

Candidates = list[tuple[str, float]]  # best first, with log probabilities


class WordModel(Protocol):
    def candidates(self, words: Sequence[str], n: int, jobs: int = 1) -> list[Candidates]: ...


class _Beginning(NamedTuple):
    """The start of a line. It points to a shorter one, since copying would take quadratic time."""

    earlier: "_Beginning | None"
    last: str

    def text(self) -> str:
        parts = [self]
        while parts[-1].earlier:
            parts.append(parts[-1].earlier)
        return "".join(part.last for part in reversed(parts))


def spell_lines(lines: Sequence[str], script: str, model: WordModel, n: int, jobs: int = 1) -> list[Candidates]:
    """The n best spellings of each line. Only words in `script` change, and of those only what the model can spell."""
    letter = rf"(?:(?=[\p{{L}}\p{{M}}])\p{{Script={script}}})"
    word = regex.compile(rf"({letter}(?:[\u200c\u200d'’]*+{letter}|(?=\p{{M}})\p{{Script=Inherited}})*+)")
    cuts = [_cut_at_words(line, word) for line in lines]
    words = list(dict.fromkeys(word for pieces in cuts for word in pieces[1::2]))
    spellings = dict(zip(words, model.candidates(words, n, jobs), strict=True)) if words else {}
    return [_best_lines(pieces, spellings, n) for pieces in cuts]


def _cut_at_words(line: str, word: regex.Pattern[str]) -> list[str]:
    """Words at the odd places, and all that stays at the even ones."""
    pieces = [""]
    for place, text in enumerate(cut_at_spans(line)):
        first, *rest = [text] if place % 2 else word.split(text)
        pieces[-1] += first
        pieces += rest
    return pieces


def _best_lines(pieces: list[str], spellings: dict[str, Candidates], n: int) -> Candidates:
    """Words are independent, so the n best lines extend the n best beginnings."""
    best = [(_Beginning(None, pieces[0]), 0.0)]
    for word, gap in zip(pieces[1::2], pieces[2::2], strict=True):
        choices = spellings[word] or [(word, 0.0)]
        longer = ((start, spelling, total + score) for start, total in best for spelling, score in choices)
        best = [(_Beginning(start, text + gap), total) for start, text, total in nlargest(n, longer, key=itemgetter(2))]
    return [(beginning.text(), total) for beginning, total in best]
