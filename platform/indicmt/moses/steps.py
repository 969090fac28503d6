"""Translation and generation steps, which fill in the factors of an option's words (Koehn and Hoang 2007)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, Longs, offsets_of, owners, ranges
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.expansion import best_of_each, best_products, branches, find_keys
from indicmt.engine.search.features import FIRST_TABLE, LANGUAGE_MODEL, WORD_PENALTY
from indicmt.engine.search.further import FurtherModel
from indicmt.engine.search.options import table_options
from indicmt.engine.search.weighing import score_in_isolation
from indicmt.engine.sentences import Sentences
from indicmt.moses.contents import Tables
from indicmt.moses.features import Factors
from indicmt.moses.words import UNSET

KEPT = 40  # options of a source phrase, after each step but the first. Moses keeps 20 to 40, as they happen to come.
GENERATED = 200  # spellings of a source phrase's options that the language models get to rank


class Step(NamedTuple):
    translates: bool  # or else it generates
    table: int  # among those of its kind
    reads: Factors
    writes: Factors
    column: int  # of its first score in the feature vector
    limit: int  # of a translation step; 0 for none


class Drafts(NamedTuple):
    """Options in the making. Draft i has the words `offsets[i]` up to `offsets[i + 1]`."""

    lists: Index  # ascending
    offsets: Longs
    values: Ints  # (words, factors)
    links: Sentences  # of the first step
    features: Floats

    @property
    def lengths(self) -> Longs:
        return np.diff(self.offsets)

    def take(self, rows: Index) -> "Drafts":
        lengths = self.lengths[rows]
        values = self.values[ranges(self.offsets[rows], lengths)]
        return Drafts(self.lists[rows], offsets_of(lengths), values, self.links.take(rows), self.features[rows])


class Expansion(NamedTuple):
    """The decoder has no tables of its own, and its language models see factors' values."""

    tables: Tables
    decoder: Decoder
    further: Sequence[int]  # the factor of each further language model
    width: int

    def follow(self, steps: Sequence[Step], nodes: Index) -> Drafts:
        """The options of one path. `nodes` (steps, lists) has each list's source phrase in each translation step."""
        drafts, known = self._rules(steps[0], nodes[0]), set(steps[0].writes)
        for step, own in zip(steps[1:], nodes[1:], strict=False):
            drafts = (
                self._translate(drafts, step, own, known) if step.translates else self._generate(drafts, step, known)
            )
            known |= set(step.writes)
            drafts = self._best(drafts, known, KEPT)
        return drafts

    def _rules(self, step: Step, nodes: Index) -> Drafts:
        """Those within the table limit, with one list for each node."""
        options = table_options(self.tables.phrases[step.table], nodes, step.column, len(self.decoder.weights))
        count = len(step.writes)
        options.features[:, WORD_PENALTY] /= count
        values = np.full((len(options.words.words) // count, self.width), UNSET, np.int32)
        values[:, step.writes] = options.words.words.reshape(-1, count)
        drafts = Drafts(owners(options.first), options.words.offsets // count, values, options.links, options.features)
        return self._best(drafts, step.writes, step.limit) if step.limit else drafts

    def _translate(self, drafts: Drafts, step: Step, nodes: Index, known: set[int]) -> Drafts:
        """Each draft with each rule of its length that agrees on the factors which both have."""
        distinct, lists = np.unique(nodes, return_inverse=True)
        rules = self._rules(step, distinct)
        earlier, own = branches(np.searchsorted(rules.lists, np.arange(len(distinct) + 1)), lists[drafts.lists])
        fit = drafts.lengths[earlier] == rules.lengths[own]
        drafts, rules = drafts.take(earlier[fit]), rules.take(own[fit])
        shared = list(known.intersection(step.writes))
        clashing = owners(drafts.offsets)[(drafts.values[:, shared] != rules.values[:, shared]).any(axis=1)]
        drafts.values[:, step.writes] = rules.values[:, step.writes]
        drafts.features[:, FIRST_TABLE:] += rules.features[:, FIRST_TABLE:]
        return drafts.take(np.setdiff1d(np.arange(len(drafts.lists)), clashing))

    def _generate(self, drafts: Drafts, step: Step, known: set[int]) -> Drafts:
        """The likeliest ways to give each word of a draft an entry that agrees on the factors which it has."""
        table = self.tables.generations[step.table]
        columns = slice(step.column, step.column + table.scores.shape[1])
        distinct, words = np.unique(drafts.values, axis=0, return_inverse=True)
        word, entries = branches(table.first, find_keys(table.keys, [distinct[:, factor] for factor in step.reads]))
        for place, factor in enumerate(step.writes):
            if factor in known:
                agree = distinct[word, factor] == table.values[entries, place]
                word, entries = word[agree], entries[agree]
        gains = (table.scores[entries] @ self.decoder.weights[columns]).astype(np.float32)
        kept = best_of_each(word, gains, KEPT)
        first = np.searchsorted(word[kept], np.arange(len(distinct) + 1))
        phrases = Sentences(words.ravel().astype(np.int32), drafts.offsets)
        rows, chosen = best_products(phrases, first, gains[kept], drafts.lists, self._scores(drafts, known), GENERATED)
        drafts, entries = drafts.take(rows), entries[kept][chosen.words]
        drafts.values[:, step.writes] = table.values[entries]
        np.add.at(drafts.features[:, columns], owners(drafts.offsets), table.scores[entries])
        return drafts

    def _best(self, drafts: Drafts, known: Collection[int], limit: int) -> Drafts:
        return drafts.take(best_of_each(drafts.lists, self._scores(drafts, known), limit))

    def _scores(self, drafts: Drafts, known: Collection[int]) -> Floats:
        """As in Moses, with the language models of the factors that are known so far."""
        weights = self.decoder.weights
        scores = (drafts.features * weights).sum(axis=1)
        models = [(LANGUAGE_MODEL, FurtherModel(self.decoder.model)), *enumerate(self.decoder.further, FIRST_TABLE)]
        for (place, model), factor in zip(models, [0, *self.further], strict=True):
            if factor in known:
                phrases = Sentences(np.ascontiguousarray(drafts.values[:, factor]), drafts.offsets)
                scores += weights[place] * score_in_isolation(model.model, model.seen(phrases)).logprob
        return scores.astype(np.float32)
