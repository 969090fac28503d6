"""Counting a text's n-grams as Kneser-Ney smoothing needs them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, offsets_of
from indicmt.engine.numbering import number_ngrams
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT, Trie
from indicmt.engine.vocabulary import BEGIN, END


class Counts(NamedTuple):
    """One entry for each node of `trie`, which has a unigram for every id of the vocabulary."""

    trie: Trie
    orders: list[slice]  # the nodes of the unigrams, the bigrams, and so on as far as the text has any
    suffix: Ints  # the node of the n-gram without its first word
    # How many different words precede the n-gram. Where none can (at the highest order, and from the start of
    # a sentence), how often it occurs. Zero for BEGIN, which is never predicted.
    adjusted: Longs


def count_ngrams(text: Sentences, vocabulary_size: int, order: int) -> Counts:
    """The n-grams of up to `order` words, with BEGIN and END put around each sentence."""
    marked = _mark_ends(text)
    tokens = len(marked.words)
    reach = np.minimum(np.repeat(marked.offsets[1:], marked.lengths) - np.arange(tokens), order)
    trie, nodes = number_ngrams(
        np.concatenate([marked.words, np.arange(vocabulary_size, dtype=np.int32)]),
        np.concatenate([reach.astype(np.int8), np.ones(vocabulary_size, np.int8)]),
    )
    orders = [slice(start, end) for start, end in pairwise((nodes.max(axis=1) + 1).tolist())]

    suffix = np.zeros(trie.size, np.int32)
    for shorter, longer in pairwise(nodes[1:]):
        suffix[longer[:-1]] = shorter[1:]
    suffix[ROOT] = ROOT

    highest = nodes[order:, :tokens]
    opening = nodes[2:order, marked.offsets[:-1]]
    adjusted = np.bincount(np.concatenate([suffix, highest.ravel(), opening.ravel()]), minlength=trie.size)
    adjusted[[ROOT, BEGIN + 1]] = 0
    return Counts(trie, orders, suffix, adjusted)


def _mark_ends(text: Sentences) -> Sentences:
    places = np.column_stack([text.offsets[:-1], text.offsets[1:]]).ravel()
    return Sentences(np.insert(text.words, places, np.tile([BEGIN, END], text.size)), offsets_of(text.lengths + 2))
