"""The layout of the feature vector. Values and signs are Moses's, so its weights carry over."""

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

from indicmt.engine.arrays import Doubles
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS, ORIENTATIONS

LANGUAGE_MODEL = 0  # natural logarithm of the target's probability
DISTORTION = 1  # minus the source words jumped
GLUE = DISTORTION  # the chart search makes no jumps, and counts the spans that it glues there
BACKWARD = 2  # one for each orientation towards the previous phrase; a model with fewer leaves the last unused
FORWARD = BACKWARD + HIERARCHICAL_ORIENTATIONS  # and towards the next
WORD_PENALTY = FORWARD + HIERARCHICAL_ORIENTATIONS  # minus the target words
PHRASE_PENALTY = WORD_PENALTY + 1  # the phrases used
UNKNOWN_WORDS = PHRASE_PENALTY + 1  # UNKNOWN_COST for each word passed through
# Each table's scores follow in turn, then one for each further language model, then any that only offers carry.
FIRST_TABLE = UNKNOWN_WORDS + 1

UNKNOWN_COST = -100.0

# The features of a trained system with one table, by name.
FEATURES = {
    "language_model": [LANGUAGE_MODEL],
    "distortion": [DISTORTION],
    "reordering": list(range(BACKWARD, WORD_PENALTY)),
    "word_penalty": [WORD_PENALTY],
    "phrase_penalty": [PHRASE_PENALTY],
    "unknown_words": [UNKNOWN_WORDS],
    "translation": list(range(FIRST_TABLE, FIRST_TABLE + 4)),
}
# Where Moses starts tuning.
_INITIAL = {
    "language_model": 0.5,
    "distortion": 0.3,
    "reordering": 0.3,
    "word_penalty": -1.0,
    "phrase_penalty": 0.2,
    "unknown_words": 1.0,
    "translation": 0.2,
}


def reordering_places(orientations: int) -> list[int]:
    """Where the columns of a table's `reorderings` are in the feature vector."""
    return [first + orientation for first in (BACKWARD, FORWARD) for orientation in range(orientations)]


def initial_weights(further: Mapping[str, Sequence[float]] = {}, orientations: int = ORIENTATIONS) -> Doubles:
    """Of FEATURES, and then those of `further` named features. An unused place has 0, which tuning leaves alone."""
    weights = np.zeros(sum(map(len, [*FEATURES.values(), *further.values()])))
    for name, places in feature_places(further, orientations).items():
        weights[places] = further[name] if name in further else _INITIAL[name]
    return weights


def feature_places(further: Mapping[str, Sequence[float]], orientations: int = ORIENTATIONS) -> dict[str, list[int]]:
    """Where each named feature is in `initial_weights(further, orientations)`."""
    free = count(sum(map(len, FEATURES.values())))
    places = FEATURES | {"reordering": reordering_places(orientations)}
    places |= {name: [next(free) for _ in weights] for name, weights in further.items()}
    return {name: own for name, own in places.items() if own}
