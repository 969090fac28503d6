"""One language's side of a model: how its text becomes integers."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from indicmt.engine.vocabulary import RESERVED, Vocabulary
from indicmt.normalize.rules import TextRules
from indicmt.normalize.steps import TextSteps
from indicmt.pipeline.storage import read_json, write_json

# The word that a model has in place of each kind of protected span. Typed by a user, each is itself markup.
PLACEHOLDERS = {"number": "<number>", "literal": "<literal>", "markup": "<markup>"}
_CACHED_TOKENS = 1 << 17


class Side:
    """Text steps and a vocabulary. It keeps its own copy of the rules, so later releases cannot change its words."""

    def __init__(self, rules: TextRules, casing: Mapping[str, str], vocabulary: Vocabulary) -> None:
        self.steps = TextSteps(rules, casing)
        self.vocabulary = vocabulary
        self.word = lru_cache(_CACHED_TOKENS)(self._word)

    def _word(self, token: str) -> str:
        """The token as the model sees it: a placeholder if it is protected."""
        kind = self.steps.kind(token)
        return PLACEHOLDERS[kind] if kind else token

    def save(self, folder: Path) -> None:
        folder.mkdir()
        write_json(folder / "steps.json", {"rules": asdict(self.steps.rules), "casing": self.steps.casing})
        write_json(folder / "words.json", self.vocabulary.words[len(RESERVED) :])

    @staticmethod
    def load(folder: Path) -> "Side":
        steps = read_json(folder / "steps.json")
        return Side(TextRules(**steps["rules"]), steps["casing"], Vocabulary(read_json(folder / "words.json")))


def placeholder_ids(source: Vocabulary, target: Vocabulary) -> list[tuple[int, int]]:
    """Each placeholder's id on both sides."""
    return [(source.ids[word], target.ids[word]) for word in PLACEHOLDERS.values()]
