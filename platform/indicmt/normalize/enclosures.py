"""The pairs of marks that enclose part of a sentence: tags, brackets and quotation marks."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"'}
_OPENING_TAG = re.compile(r"<([\w:.\-]+)(?:\s.*)?(?<!/)>")
_IS_MARK = re.compile(r'[()\[\]{}"]|</?[\w:.\-]+(?:\s.*)?/?>').fullmatch


def enclosures(tokens: Sequence[str]) -> list[tuple[int, int]]:
    """The places of each opening mark and its closing mark. They nest: a pair that would cross is left out."""
    pairs = []
    unclosed: list[tuple[int, str]] = []  # the place, and the mark that closes it
    awaited: Counter[str] = Counter()
    for place, token in enumerate(tokens):
        if awaited.get(token):
            while unclosed[-1][1] != token:
                awaited[unclosed.pop()[1]] -= 1
            pairs.append((unclosed.pop()[0], place))
            awaited[token] -= 1
        elif closer := _closer(token):
            unclosed.append((place, closer))
            awaited[closer] += 1
    return pairs


def walls(tokens: Sequence[str], offsets: Sequence[int]) -> set[int]:
    """The places of the marks that no word may cross, in the line whose segments lie between `offsets`.

    Those are the marks whose partner is in another segment, and those without one at a segment's edge.
    """
    found: set[int] = set()
    loose: list[int] = []
    for start, end in pairwise(offsets):
        if lone := {place for place in range(start, end) if _IS_MARK(tokens[place])}:
            for opening, closing in enclosures(tokens[start:end]):
                lone.difference_update(range(start + opening, start + closing + 1))
            for inwards in (range(start, end), reversed(range(start, end))):
                found.update(takewhile(lone.__contains__, inwards))
            loose += sorted(lone)
    return found | {loose[mark] for pair in enclosures([tokens[place] for place in loose]) for mark in pair}


def _closer(token: str) -> str | None:
    tag = _OPENING_TAG.fullmatch(token) if token[0] == "<" else None
    return f"</{tag[1]}>" if tag else _CLOSERS.get(token)
