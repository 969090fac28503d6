"""A back-off language model as the estimator and ARPA files see it."""

from typing import NamedTuple

from indicmt.engine.arrays import Floats
from indicmt.engine.trie import Trie

MAX_ORDER = 10


class NGrams(NamedTuple):
    """One entry for each node of `trie`, in natural logarithms. The root's entries are zero.

    Every id of the vocabulary has a unigram, so word w's node is w + 1. An n-gram's prefix is always present;
    its suffix need not be, as in a pruned model.
    """

    trie: Trie
    logprob: Floats  # of the last word, given the others
    backoff: Floats  # paid on leaving this n-gram as a context; zero at the highest order
