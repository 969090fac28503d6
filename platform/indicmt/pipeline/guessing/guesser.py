"""A model's maker of guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from indicmt.engine.sentences import Sentences
from indicmt.pipeline.side import Side
from indicmt.pipeline.suggestions import Suggestion


@dataclass(frozen=True)
class Guesser:
    weights: Mapping[str, float]  # its features, and where tuning starts them

    @staticmethod
    def load(folder: Path, source: Side, target: Side) -> "Guesser":
        raise NotImplementedError

    def suggest(self, words: Sequence[str], segments: Sentences, jobs: int) -> list[Suggestion]:
        """For a batch's `words`, of which `segments` has the ids."""
        raise NotImplementedError
