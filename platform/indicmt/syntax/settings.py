"""Where a tree-to-string system gets its source's trees. Files are named relative to the workspace."""

from dataclasses import dataclass
from typing import Literal

Scheme = Literal["ud", "karaka"]


@dataclass(frozen=True)
class TreeSettings:
    # Universal Dependencies or Pāṇinian trees. None makes no tree rules.
    scheme: Scheme | None = None
    # A parser's folder. None takes the workspace's parser of the source language, or for English the shipped one.
    parser: str | None = None
    # A CoNLL-U file of trees for lines of the corpus, which stand in for the parser's.
    parses: str | None = None
    # A file of rules that convert UD trees to Pāṇinian ones. None takes the built-in rules, for English only.
    rules: str | None = None

    def __post_init__(self) -> None:
        if not self.scheme and (self.parser or self.parses):
            raise ValueError("the trees settings need a system that uses trees, such as tree-ud")
        if self.rules and self.scheme != "karaka":
            raise ValueError("trees.rules converts to Pāṇinian trees, so it needs the system tree-karaka")
