"""Several texts' models, interpolated linearly into one back-off model (Jelinek and Mercer 1980; Stolcke 2002)."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Doubles, Longs
from indicmt.engine.lm.counts import Counts, count_ngrams
from indicmt.engine.lm.ngrams import NGrams
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, ROOT
from indicmt.engine.vocabulary import BEGIN

ROUNDS = 50  # of expectation maximisation
PRIOR_WORDS = 100  # a held-out text much shorter than this leaves the weights near their prior
LEAST_MASS = 1e-6  # that a context leaves for backing off; below it the sums are rounding error


def fit_weights(models: Sequence[NGrams], prior: Doubles, held_out: Sentences, words: int, order: int) -> Doubles:
    """The weights under which `held_out` is likeliest. `words` is the size of the vocabulary."""
    if not held_out.size:
        return prior
    counts = count_ngrams(held_out, words, order)
    times = _predictions(counts, order)
    seen = np.flatnonzero(times)
    probabilities = np.stack([_probabilities(model, counts)[seen] for model in models])
    weights = prior
    for _ in range(ROUNDS):
        shares = weights[:, None] * probabilities
        weights = (shares / shares.sum(axis=0) * times[seen]).sum(axis=1) + PRIOR_WORDS * prior
        weights /= weights.sum()
    return weights


def interpolate(models: Sequence[NGrams], weights: Doubles, text: Sentences, words: int, order: int) -> NGrams:
    """One model with the n-grams of `text`, which joins those of `models`.

    Each of those n-grams has the mixture's probability. The back-off weights then make every context sum to one.
    """
    counts = count_ngrams(text, words, order)
    size = counts.trie.size
    probability = np.zeros(size)
    for weight, model in zip(weights, models, strict=True):
        probability += weight * _probabilities(model, counts)
    longer = slice(counts.orders[0].stop, size)
    context = counts.trie.keys[longer] >> 32
    left, left_below = (
        np.maximum(1 - np.bincount(context, taken, size), LEAST_MASS)
        for taken in (probability[longer], probability[counts.suffix[longer]])
    )
    probability[[ROOT, BEGIN + 1]] = 1
    return NGrams(counts.trie, np.log(probability).astype(np.float32), np.log(left / left_below).astype(np.float32))


def _probabilities(model: NGrams, counts: Counts) -> Doubles:
    """What the model gives the last word of each counted n-gram, backing off where it lacks one."""
    nodes = model.trie.find(counts.trie)
    logprob = np.zeros(counts.trie.size)
    for ngrams in counts.orders:
        own, context = nodes[ngrams], nodes[counts.trie.keys[ngrams] >> 32]
        backed_off = np.where(context == ABSENT, 0, model.backoff[context]) + logprob[counts.suffix[ngrams]]
        logprob[ngrams] = np.where(own == ABSENT, backed_off, model.logprob[own])
    return np.exp(logprob)


def _predictions(counts: Counts, order: int) -> Longs:
    """How often each n-gram is a word with all the context that the model reads."""
    whole = counts.trie.path_sums((counts.trie.keys == BEGIN).astype(np.int64)) > 0
    for ngrams in counts.orders[order - 1 :]:
        whole[ngrams] = True
    return counts.adjusted * whole
