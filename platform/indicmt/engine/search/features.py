"""The layout of the feature vector. Values and signs are Moses's, so its weights carry over."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

import numpy as np

from indicmt.engine.arrays import Doubles
from indicmt.engine.rules.table import ORIENTATIONS

LANGUAGE_MODEL = 0  # natural logarithm of the target's probability
DISTORTION = 1  # minus the source words jumped
BACKWARD = 2  # one for each orientation towards the previous phrase
FORWARD = BACKWARD + ORIENTATIONS  # and towards the next
WORD_PENALTY = FORWARD + ORIENTATIONS  # minus the target words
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


def initial_weights(further: Mapping[str, Sequence[float]] = {}) -> Doubles:
    """Of FEATURES, and then those of `further` named features."""
    return np.array([*(_INITIAL[name] for name, places in FEATURES.items() for _ in places), *chain(*further.values())])


def feature_places(further: Mapping[str, Sequence[float]]) -> dict[str, list[int]]:
    """Where each named feature is in `initial_weights(further)`."""
    places = count(sum(map(len, FEATURES.values())))
    return FEATURES | {name: [next(places) for _ in weights] for name, weights in further.items()}
