"""A guess at one word's translation, and the features by which the search judges it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# Where tuning starts. A tuning set has few unknown words, so these must be good by themselves.
WEIGHTS = {
    # One for a candidate of that kind.
    "casing": 0.5,
    "variant": -0.3,
    "stem": -0.8,
    "prefix": -1.5,
    "lexical": -1.0,
    "lexicon": 0.5,
    "parts": -0.5,
    "acronym": 1.0,
    "transliteration": -0.5,
    "conversion": -1.5,
    "near_match": -3.0,
    "rare": -2.0,  # a relative's translation, for a word that has one of its own
    # Logarithms of probabilities.
    "translation": 0.6,
    "spelling": 1.0,
    # How far the known word that stands in is from the one sought, from 0 to 1.
    "source_distance": -6.0,
    "target_distance": -6.0,
    # Of a candidate that keeps the word's sound.
    "target_word": 0.5,  # one if the target's vocabulary has it
    "name": 1.5,  # one if the word looks like a name
    "known": -2.0,  # one if a table translates the word
    "count": -1.3,  # log(1 + the times that the word was seen)
}


class Candidate(NamedTuple):
    words: tuple[str, ...]
    features: Mapping[str, float]  # of WEIGHTS

    def having(self, **features: float) -> "Candidate":
        return Candidate(self.words, {**self.features, **features})

    @property
    def promise(self) -> float:
        """Its score under the initial weights."""
        return sum(WEIGHTS[name] * value for name, value in self.features.items())


def most_promising(candidates: Iterable[Candidate], limit: int) -> list[Candidate]:
    """Up to `limit` with different words, the best first."""
    distinct: dict[tuple[str, ...], Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.promise):
        distinct.setdefault(candidate.words, candidate)
    return list(distinct.values())[:limit]


def in_turn(choices: Sequence[list[Candidate]], limit: int) -> list[Candidate]:
    """The `limit` most promising ways to take one of each list. A single list comes back whole."""
    found, *others = choices
    for following in others:
        found = most_promising((_joined(head, tail) for head in found for tail in following), limit)
    return found


def _joined(head: Candidate, tail: Candidate) -> Candidate:
    names = {**head.features, **tail.features}
    return Candidate(
        head.words + tail.words, {name: head.features.get(name, 0) + tail.features.get(name, 0) for name in names}
    )
