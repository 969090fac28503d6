"""Keeping a conversion away from URLs, addresses, tags and format strings."""

import re
from collections.abc import Callable
from functools import cache

from indicmt.normalize.rules import text_rules
from indicmt.normalize.spans import Spans

# The rules' own hint suits single words. This one also passes over a line's full stops and decimal points.
_MAY_HOLD_SPAN = re.compile(r"[@<{%&.:](?:(?<![.:])\S|(?<=[A-Za-z].)\S|[A-Za-z])").search


@cache
def _spans() -> Spans:
    return Spans(text_rules("", "", ""))  # literals and markup are the same in every language


def cut_at_spans(line: str) -> list[str]:
    """Plain text at the even places, and protected spans at the odd ones."""
    return _spans().cut(line) if _MAY_HOLD_SPAN(line) else [line]


def outside(cut: Callable[[str], list[str]], change: Callable[[str], str]) -> Callable[[str], str]:
    """`change`, applied only to the pieces that `cut` puts at even places."""

    def change_pieces(text: str) -> str:
        pieces = cut(text)
        if len(pieces) == 1:
            return change(text)
        pieces[::2] = map(change, pieces[::2])
        return "".join(pieces)

    return change_pieces
