"""Word translation probabilities, and the lexical weights made of them (Koehn, Och and Marcu 2003)."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, Longs
from indicmt.engine.numbering import group, pair_keys
from indicmt.engine.rules.links import AlignedCorpus, Side

NULL = -1  # the partner of a word that has no link


class LexicalTable(NamedTuple):
    """One entry for each pair of words that were ever linked."""

    source: Ints
    target: Ints
    source_given_target: Doubles
    target_given_source: Doubles


class TokenWeights(NamedTuple):
    """For each token, the logarithm of its mean probability given the words that it is linked to.

    No link leaves a rule, so a rule's lexical weight is the sum of these over its tokens.
    """

    source: Doubles
    target: Doubles


def train_lexical(corpus: AlignedCorpus) -> tuple[LexicalTable, TokenWeights]:
    """The relative frequencies of linked words, and the weights that they give to the corpus's tokens."""
    lone_sources, lone_targets = _unlinked(corpus.source), _unlinked(corpus.target)
    source_tokens = np.concatenate([corpus.source.linked, lone_sources, np.full_like(lone_targets, NULL)])
    target_tokens = np.concatenate([corpus.target.linked, np.full_like(lone_sources, NULL), lone_targets])
    # NULL, as an index, picks the word appended here.
    source_words = np.append(corpus.source.words, np.int32(NULL))[source_tokens]
    target_words = np.append(corpus.target.words, np.int32(NULL))[target_tokens]

    pairs = group(pair_keys(source_words - NULL, target_words - NULL))
    counts, firsts, pair = np.diff(pairs.offsets), pairs.firsts(), pairs.numbers()
    source, target = source_words[firsts], target_words[firsts]
    table = LexicalTable(source, target, _shares(counts, target), _shares(counts, source))
    return table, TokenWeights(
        _log_means(table.source_given_target[pair], source_tokens),
        _log_means(table.target_given_source[pair], target_tokens),
    )


def _unlinked(side: Side) -> Longs:
    return np.flatnonzero(side.link_counts() == 0)


def _shares(counts: Longs, given: Ints) -> Doubles:
    return counts / np.bincount(given - NULL, counts)[given - NULL]


def _log_means(probabilities: Doubles, tokens: Longs) -> Doubles:
    bins = tokens - NULL
    return np.log(np.bincount(bins, probabilities)[1:] / np.bincount(bins)[1:])
