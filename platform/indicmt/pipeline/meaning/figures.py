"""Words with figures in them, such as 1970s, 160km and H5N1. Bare numbers are placeholders, which no rule can drop."""

import re
from collections.abc import Iterator, Mapping, Sequence

from indicmt.normalize.spans import number_value
from indicmt.pipeline.suggestions import Suggestion

_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")
SUFFIXED = re.compile(rf"({_FIGURE.pattern})(\D+)").fullmatch


def figures(word: str) -> list[str]:
    """In one spelling, whatever their digits and grouping."""
    return list(map(number_value, _FIGURE.findall(word)))


def spelt_out(words: Sequence[str], suffixes: Mapping[str, Sequence[str]]) -> Iterator[Suggestion]:
    """For each figure with a known suffix, the figure and the suffix's translation."""
    for place, word in enumerate(words):
        if word[0].isdigit() and (match := SUFFIXED(word)) and match[2] in suffixes:
            yield Suggestion(place, 1, [match[1], *suffixes[match[2]]], {})
