"""The layout of the feature vector. Values and signs are Moses's, so its weights carry over."""

from indicmt.engine.rules.table import ORIENTATIONS

LANGUAGE_MODEL = 0  # natural logarithm of the target's probability
DISTORTION = 1  # minus the source words jumped
BACKWARD = 2  # one for each orientation towards the previous phrase
FORWARD = BACKWARD + ORIENTATIONS  # and towards the next
WORD_PENALTY = FORWARD + ORIENTATIONS  # minus the target words
PHRASE_PENALTY = WORD_PENALTY + 1  # the phrases used
UNKNOWN_WORDS = PHRASE_PENALTY + 1  # UNKNOWN_COST for each word passed through
# Each table's scores follow in turn, then any features that only a sentence's own options carry.
FIRST_TABLE = UNKNOWN_WORDS + 1

UNKNOWN_COST = -100.0
