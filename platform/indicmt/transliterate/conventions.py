"""The rewrites that turn one script's spelling habits into another's. data/conventions.yaml explains them."""

import re
from typing import NamedTuple

from indicmt.transliterate.letters import data_file

ROMANISED = "Latn"
# Rules put some of the target's own letters among the Devanagari, so a word's letters are those of any Brahmi block.
_CLASSES = str.maketrans({"C": "[क-ह]", "V": "[ा-ौ]", "W": "[\u0900-\u0963\u0980-\u0d7f]"})


class Rewrite(NamedTuple):
    first_letter: str  # of every match; empty if it varies
    pattern: re.Pattern[str]
    replacement: str


def conventions(source: set[str], target: set[str]) -> list[Rewrite]:
    """The rewrites, in order, for a source and a target that are each given as a script and a language."""
    data = data_file("conventions.yaml")

    def is_among(side: set[str], names: str) -> bool:
        return any(side.intersection(data["sets"].get(name, name).split()) for name in names.split())

    def fits(side: set[str], group: dict[str, str], key: str) -> bool:
        return (key not in group or is_among(side, group[key])) and not is_among(side, group.get(f"unless_{key}", ""))

    return [
        Rewrite("" if pattern[0].isascii() else pattern[0], re.compile(pattern.translate(_CLASSES)), replacement)
        for group in data["groups"]
        if fits(source, group, "from") and fits(target, group, "to")
        if group.get("kind") == "encoding" or ROMANISED not in source | target
        for pattern, replacement in group["rules"].items()
    ]
