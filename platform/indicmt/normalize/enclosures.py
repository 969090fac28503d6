"""The pairs of marks that enclose part of a sentence: tags, brackets and quotation marks."""

import re
from collections.abc import Sequence

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"'}
_OPENING_TAG = re.compile(r"<([\w:.\-]+)(?:\s.*)?(?<!/)>")


def enclosures(tokens: Sequence[str]) -> list[tuple[int, int]]:
    """The places of each opening mark and its closing mark. They nest: a pair that would cross is left out."""
    pairs = []
    awaited: list[str] = []
    openings: list[int] = []
    for place, token in enumerate(tokens):
        if token in awaited:
            depth = len(awaited) - 1 - awaited[::-1].index(token)
            pairs.append((openings[depth], place))
            del awaited[depth:], openings[depth:]
        elif closer := _closer(token):
            awaited.append(closer)
            openings.append(place)
    return pairs


def _closer(token: str) -> str | None:
    tag = _OPENING_TAG.fullmatch(token) if token[0] == "<" else None
    return f"</{tag[1]}>" if tag else _CLOSERS.get(token)
