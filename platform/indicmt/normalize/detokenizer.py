"""Joining tokens into text. Only spaces are decided here: no token but a joiner changes."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

import regex

from indicmt.normalize.rules import TextRules
from indicmt.normalize.spans import on_one_line
from indicmt.normalize.tokenizer import written

_TAG_NAME = regex.compile(r"<(/?)([\w:.\-]+)")


class Detokenizer:
    """Spaces tokens by the kind of each, and by the pairing of quotes and tags across the line."""

    def __init__(self, rules: TextRules) -> None:
        self._no_space_before = regex.compile(rules.no_space_before).fullmatch
        self._no_space_after = regex.compile(rules.no_space_after).fullmatch
        self._is_currency = regex.compile(rules.currency).fullmatch
        self._quotes = frozenset(rules.quotes)
        self._stops = frozenset(rules.stops)
        self._continuations = frozenset(rules.continuations)
        self._contractions = frozenset(rules.contractions)

    def __call__(self, tokens: Sequence[str], starts: Container[int] = ()) -> str:
        """The text. `starts` are the places at which sentences are known to begin, which helps to pair quotes."""
        opens = self._pair_quotes(tokens, starts) | _pair_tags(tokens)
        parts = []
        for place, token in enumerate(tokens):
            paired = opens.get(place - 1) is True or opens.get(place) is False
            if place and not paired and not self._touch(tokens[place - 1], token):
                parts.append(" ")
            parts.append(written(token))
        return on_one_line("".join(parts))

    def _touch(self, left: str, right: str) -> bool:
        return bool(
            written(left) != left
            or written(right) != right
            or self._no_space_before(right)
            or self._no_space_after(left)
            or ((right[:1].isdigit() or right.startswith(("{", "%"))) and self._is_currency(left))
            or f"{left}+{right}".lower() in self._contractions
        )

    def _pair_quotes(self, tokens: Sequence[str], starts: Container[int]) -> dict[int, bool]:
        """For the place of each quote, whether it opens. A quotation may begin or end on another line."""
        opens: dict[int, bool] = {}
        remaining = Counter(token for token in tokens if token in self._quotes)
        is_open = dict.fromkeys(remaining, False)
        for place, quote in enumerate(tokens):
            if quote not in remaining:
                continue
            remaining[quote] -= 1
            before = tokens[place - 1] if place else ""
            after = tokens[place + 1] if place + 1 < len(tokens) else "."
            if not before or place in starts or opens.get(place - 1):
                opening = True
            elif place + 1 in starts or after in self._continuations:
                opening = False
            elif before == ":":
                opening = True
            elif is_open[quote] or (after != "..." and self._no_space_before(after)):
                opening = False
            elif remaining[quote] % 2:  # a partner follows
                opening = True
            else:
                possessive = quote == "'" and before.endswith("s")
                opening = not (possessive or before in self._stops or place - 1 in opens)
            opens[place] = is_open[quote] = opening
        return opens


def _pair_tags(tokens: Sequence[str]) -> dict[int, bool]:
    """For the place of each tag that has a partner, whether it opens. Others, like <br>, are spaced as words."""
    opens = {}
    unclosed = defaultdict(list)
    for place, token in enumerate(tokens):
        if tag := _TAG_NAME.match(token):
            slash, name = tag.groups()
            if not slash:
                unclosed[name].append(place)
            elif unclosed[name]:
                opens[unclosed[name].pop()] = True
                opens[place] = False
    return opens
