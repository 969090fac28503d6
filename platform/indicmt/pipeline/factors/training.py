"""Learning a decoding path from a word-aligned corpus with factors."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Index, Ints, Longs, Mask, offsets_of, owners
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.search.expansion import best_of_each, number_keys
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT, Trie
from indicmt.pipeline.factors.paths import DecodingPath, Generation, Translation
from indicmt.pipeline.factors.settings import Names, PathSettings

RULES_KEPT = 10  # for a source phrase in a step
TOKENS_KEPT = 5  # that one combination of factors generates


class Annotated(NamedTuple):
    """One side's text with its factors. Every array has an item for each word of the whole text."""

    offsets: Longs  # of the lines
    factors: Mapping[str, Ints]
    worded: Mask  # paths take no signs or placeholders, so they cannot drop or invent any

    def keys(self, names: Names) -> tuple[Trie, Ints]:
        trie, keys = number_keys([self.factors[name] for name in names])
        return trie, np.where(self.worded, keys, np.int32(ROOT))


class FactoredCorpus(NamedTuple):
    source: Annotated
    target: Annotated  # with its monolingual text, from which generation learns too
    tokens: Ints  # the target's ids, each of which has one value of every factor
    rows: Longs  # the aligned lines
    links: Sentences


def train_path(corpus: FactoredCorpus, settings: PathSettings, rules: RuleSettings, jobs: int) -> DecodingPath:
    rules = replace(rules, max_phrase_length=settings.max_phrase_length)
    translations, written = [], []
    for step in settings.translations:
        (trie, source), (_, target) = corpus.source.keys(step.reads), corpus.target.keys(step.writes)
        source_lines = Sentences(source, corpus.source.offsets).take(corpus.rows)
        target_lines = Sentences(target, corpus.target.offsets).take(corpus.rows)
        table = train_phrase_table(source_lines, target_lines, corpus.links, rules, jobs=jobs).whole
        translations.append(Translation(trie, _pruned(table)))
        written.append(target)
    return DecodingPath(settings, translations, _generation(corpus, settings, written))


def _pruned(table: PhraseTable) -> PhraseTable:
    """The likeliest rules of each phrase, among those of words alone."""
    source = owners(table.first_rule)
    rules = np.flatnonzero(_worded(table.sources)[source] & _worded(table.targets)[table.target])
    table = table.take(np.sort(rules[best_of_each(source[rules], table.scores[rules].sum(axis=1), RULES_KEPT)]))
    return table._replace(scores=table.scores.astype(np.float16))


def _worded(phrases: Trie) -> Mask:
    return phrases.path_sums((phrases.keys.astype(np.int32) == ROOT).astype(np.int64)) == 0


def _generation(corpus: FactoredCorpus, settings: PathSettings, written: list[Ints]) -> Generation:
    """Only tokens that the target text has can be generated, so each step's scores are a property of the token."""
    places = np.flatnonzero(corpus.target.worded)
    tokens, firsts, counts = np.unique(corpus.tokens[places], return_index=True, return_counts=True)
    examples = places[firsts]
    trie, nodes = number_keys([keys[examples] for keys in written])
    scores = np.zeros((len(tokens), 2 * len(settings.generate)), np.float32)
    for number, step in enumerate(settings.generations):
        reads, writes, both = (
            _totals(number_keys([corpus.target.factors[name][examples] for name in names])[1], counts)
            for names in (*step, step.reads + step.writes)
        )
        scores[:, 2 * number], scores[:, 2 * number + 1] = np.log(both / reads), np.log(both / writes)
    logprobs = np.log(counts / _totals(nodes, counts)).astype(np.float32)
    kept = best_of_each(nodes, logprobs, TOKENS_KEPT)
    first = offsets_of(np.bincount(nodes[kept], minlength=trie.size))
    return Generation(trie, first, tokens[kept], logprobs[kept], scores[kept])


def _totals(keys: Index, counts: Longs) -> Doubles:
    """For each item, the count of all that share its key."""
    return np.bincount(keys, counts).astype(np.float64)[keys]
