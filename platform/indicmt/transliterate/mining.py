"""Telling transliterations from other word pairs, without supervision (Sajjad, Fraser and Schmid 2012).

A pair comes from one of two models: edits that write both words together, or letters drawn for each word alone.
EM learns the edits, and how common either kind of pair is.
"""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Doubles
from indicmt.engine.sentences import Sentences
from indicmt.transliterate.edits import reestimate, spell_out, uniform_edits

ROUNDS = 15
DISCOUNT = 1.0  # as if each pair were left out, or a few unrelated pairs would teach the edits that explain them


def mine(pairs: Sequence[tuple[str, str]]) -> Doubles:
    """Each pair's posterior probability of being a transliteration. List a pair once, however often it occurs."""
    letters, _, usable = spell_out(pairs)
    found = np.zeros(len(pairs))
    if not usable.any():
        return found
    unrelated = _by_chance(letters.source) * _by_chance(letters.target)
    edits, weights = uniform_edits(letters), np.ones(len(unrelated))
    odds = 0.0  # against a transliteration. In the first round all pairs count, as uniform edits tell nothing.
    for round in range(ROUNDS):
        edits, posteriors = reestimate(letters, edits, weights, odds * unrelated, DISCOUNT)
        odds = (len(posteriors) - posteriors.sum() + 1) / (posteriors.sum() + 1) if round else 1.0
    found[usable] = posteriors
    return found


def _by_chance(words: Sentences) -> Doubles:
    """Each word's probability under a unigram model of letters."""
    frequencies = np.bincount(words.words) / len(words.words)
    return np.multiply.reduceat(frequencies[words.words], words.offsets[:-1])
