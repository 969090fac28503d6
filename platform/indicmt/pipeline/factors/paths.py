"""A decoding path: translation steps and generation steps, expanded into ordinary options for a batch."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, Longs, Mask, Records, offsets_of, owners
from indicmt.engine.rules.table import LINK_BASE, PhraseTable
from indicmt.engine.search.expansion import best_of_each, best_products, branches, find_keys
from indicmt.engine.search.options import Options, match_spans, table_options, touches
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie
from indicmt.pipeline.factors.settings import PathSettings

DIRECT = 2  # the column of p(t|s) among a table's scores
EXPANSIONS = 20  # kept for a source phrase, at every step
# Where tuning starts: the four scores of the translation steps together, each generation score, and each use.
TRANSLATION_WEIGHT, GENERATION_WEIGHT, USE_WEIGHT = 0.2, 0.1, -0.5


class Translation(NamedTuple):
    """A table whose words are keys: each stands for one combination of factors' values. No rule has the key ROOT."""

    keys: Trie  # of the source
    table: PhraseTable


class Generation(NamedTuple):
    """All of a path's generation steps at once. Node n has the entries `first[n]` up to `first[n + 1]`."""

    keys: Trie  # of a word's target keys, one from each translation step
    first: Longs
    tokens: Ints  # of the target's vocabulary
    logprobs: Floats  # of the token given the node
    scores: Floats  # (entries, 2 * steps) the logarithms of p(written | read) and p(read | written)


class DecodingPath(NamedTuple):
    settings: PathSettings
    translations: Sequence[Translation]
    generation: Generation

    @property
    def weights(self) -> dict[str, list[float]]:
        """Its features, in the order that `options` fills them."""
        scores = sum(step.table.scores.shape[1] for step in self.translations)
        weights = {
            "translation": [TRANSLATION_WEIGHT / len(self.translations)] * scores,
            "generation": [GENERATION_WEIGHT] * self.generation.scores.shape[1],
            "uses": [USE_WEIGHT],
        }
        return {name: values for name, values in weights.items() if values}

    def options(self, factors: Mapping[str, Ints], offsets: Longs, wanted: Mask, column: int, features: int) -> Options:
        """For the phrases that hold a `wanted` word, with the path's features from `column` on.

        `factors` has the ids of the source's values, and `offsets` its sentences. Links and reordering scores are
        those of the first step.
        """
        spans, nodes = self._matches(factors, offsets, wanted)
        lists, rules = self._joined(nodes)
        tables = [step.table for step in self.translations]
        keys = [table.targets.spell(table.target[own]) for table, own in zip(tables, rules, strict=True)]
        words = keys[0]._replace(words=find_keys(self.generation.keys, [key.words for key in keys]))
        scores = np.hstack([table.scores[own] for table, own in zip(tables, rules, strict=True)]).astype(np.float32)
        direct = scores[:, DIRECT :: tables[0].scores.shape[1]].sum(axis=1)
        rows, entries = best_products(words, self.generation.first, self.generation.logprobs, lists, direct, EXPANSIONS)

        leading = table_options(tables[0], nodes[0], column, features)
        origin = (leading.first[lists] + rules[0] - tables[0].first_rule[nodes[0]][lists])[rows]
        generated = np.zeros((len(rows), self.generation.scores.shape[1]), np.float32)
        np.add.at(generated, owners(entries.offsets), self.generation.scores[entries.words])
        own, values = np.hstack([scores[rows], generated, np.ones((len(rows), 1))]), leading.features[origin]
        values[:, column : column + own.shape[1]] = own
        filled, counts = np.unique(lists[rows], return_counts=True)
        spans = spans[np.isin(spans["choices"], filled)]
        spans["choices"] = np.searchsorted(filled, spans["choices"])
        tokens = entries._replace(words=self.generation.tokens[entries.words])
        return Options(
            spans, offsets_of(counts), tokens, leading.links.take(origin), values, leading.reordering[origin]
        )

    def _matches(self, factors: Mapping[str, Ints], offsets: Longs, wanted: Mask) -> tuple[Records, Index]:
        """The spans that every step can translate, and (steps, lists) the source nodes of their `choices`."""
        matches = []
        for step, mapped in zip(self.translations, self.settings.translations, strict=True):
            keys = find_keys(step.keys, [factors[name] for name in mapped.reads])
            spans, phrases = match_spans(step.table, Sentences(keys, offsets))
            spans = spans[touches(spans, wanted)]
            matches.append((spans["start"].astype(np.int64) * LINK_BASE + spans["length"], spans, phrases))
        shared = reduce(np.intersect1d, [codes for codes, _, _ in matches])
        nodes = []
        for codes, spans, phrases in matches:
            chosen = spans[np.intersect1d(codes, shared, return_indices=True)[1]]
            nodes.append(phrases[chosen["choices"]])
        distinct, lists = np.unique(nodes, axis=1, return_inverse=True)
        chosen["choices"] = lists.ravel()
        return chosen, distinct

    def _joined(self, nodes: Index) -> tuple[Index, list[Index]]:
        """Each way to take one rule from every step, all of one length: its list (ascending), and the rules."""
        lists: Index = np.arange(nodes.shape[1])
        rules: list[Index] = []
        lengths: Index | None = None
        for (_, table), node in zip(self.translations, nodes, strict=True):
            earlier, own = branches(table.first_rule, node[lists])
            sizes = table.targets.spell(table.target[own]).lengths
            fit = np.arange(len(own)) if lengths is None else np.flatnonzero(sizes == lengths[earlier])
            lists, rules, lengths = lists[earlier[fit]], [*(rule[earlier[fit]] for rule in rules), own[fit]], sizes[fit]
            if len(rules) > 1:  # the first steps of a long path would multiply out of hand
                direct = sum(
                    step.table.scores[rule, DIRECT] for step, rule in zip(self.translations, rules, strict=False)
                )
                kept = best_of_each(lists, np.asarray(direct, np.float32), EXPANSIONS * 2)
                lists, rules, lengths = lists[kept], [rule[kept] for rule in rules], lengths[kept]
        return lists, rules
