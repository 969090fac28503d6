"""A back-off model as a dictionary, read the slow way."""

import math

import numpy as np
import pytest

from indicmt.engine.vocabulary import BEGIN


def entries(model):
    """(log probability, back-off) by n-gram."""
    ngrams = map(tuple, model.trie.spell(np.arange(model.trie.size)).to_lists())
    return dict(zip(ngrams, zip(model.logprob.tolist(), model.backoff.tolist(), strict=True), strict=True))


def logprob(table, ngram):
    if ngram in table:
        return table[ngram][0]
    return table.get(ngram[:-1], (0, 0))[1] + logprob(table, ngram[1:])


def assert_normalised(model, vocabulary_size, contexts=None):
    table = entries(model)
    for context in list(table)[:contexts]:
        total = sum(math.exp(logprob(table, (*context, word))) for word in range(vocabulary_size) if word != BEGIN)
        assert total == pytest.approx(1, abs=1e-5)
