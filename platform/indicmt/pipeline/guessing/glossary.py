"""The best translations of each source word on its own: one-word phrases, lexical translations, lexicon entries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, Longs, Mask, offsets_of, owners
from indicmt.engine.rules.lexical import NULL, LexicalTable
from indicmt.engine.rules.scoring import USUAL_SCORES
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT
from indicmt.pipeline.guessing.candidates import Candidate

PHRASE, LEXICAL, LEXICON = range(3)
_FEATURES: list[dict[str, float]] = [{}, {"lexical": 1}, {"lexicon": 1}]
KEPT = 3  # translations of a word, of each kind


class Entries(NamedTuple):
    """Translations of one kind."""

    sources: Index  # word ids
    phrases: Sentences
    scores: Floats  # mean logarithms of the probabilities in both directions

    def take(self, rows: Index | Mask) -> "Entries":
        return Entries(self.sources[rows], self.phrases.take(rows), self.scores[rows])

    def best(self, worded: Mask) -> "Entries":
        """Each word's best. `worded` marks the target words that may be used, so none invents a mark or a number."""
        unfit = np.bincount(owners(self.phrases.offsets), ~worded[self.phrases.words], self.phrases.size)
        rows = np.flatnonzero((unfit == 0) & (self.phrases.lengths > 0))
        rows = rows[np.lexsort((-self.scores[rows], self.sources[rows]))]
        ranks = np.arange(len(rows)) - np.searchsorted(self.sources[rows], self.sources[rows])
        return self.take(rows[ranks < KEPT])


class Glossary(NamedTuple):
    """Source word w has the entries `first[w]` up to `first[w + 1]`."""

    first: Longs
    phrases: Sentences
    scores: Floats
    kinds: Ints

    @staticmethod
    def gather(phrases: Entries, lexical: Entries, lexicon: Entries, words: int, worded: Mask) -> "Glossary":
        """For `words` source words. Lexical translations are kept only for those with no phrase."""
        phrases = phrases.best(worded)
        parts = phrases, lexical.take(~np.isin(lexical.sources, phrases.sources)).best(worded), lexicon.best(worded)
        sources = np.concatenate([part.sources for part in parts])
        order = np.argsort(sources, kind="stable")
        return Glossary(
            offsets_of(np.bincount(sources, minlength=words)),
            Sentences.concatenate([part.phrases for part in parts]).take(order),
            np.concatenate([part.scores for part in parts])[order],
            np.repeat(np.array([PHRASE, LEXICAL, LEXICON], np.int32), [len(part.sources) for part in parts])[order],
        )

    def translations(self, word: int, target_words: Sequence[str]) -> list[Candidate]:
        words, offsets = self.phrases
        return [
            Candidate(
                tuple(target_words[number] for number in words[offsets[row] : offsets[row + 1]].tolist()),
                {"translation": float(self.scores[row]), **_FEATURES[self.kinds[row]]},
            )
            for row in range(self.first[word], self.first[word + 1])
        ]


def one_word_phrases(table: PhraseTable) -> Entries:
    keys = table.sources.keys[owners(table.first_rule)]
    rules = np.flatnonzero(keys >> 32 == ROOT)
    scores = table.scores[rules, :USUAL_SCORES].mean(axis=1, dtype=np.float32)
    return Entries(keys[rules].astype(np.int32), table.targets.spell(table.target[rules]), scores)


def lexical_translations(table: LexicalTable) -> Entries:
    scores = (np.log(table.source_given_target * table.target_given_source) / 2).astype(np.float32)
    entries = Entries(table.source, Sentences(table.target, np.arange(len(scores) + 1)), scores)
    return entries.take((table.source != NULL) & (table.target != NULL))


def lexicon_entries(source: Sentences, target: Sentences) -> Entries:
    """Those of a lexicon's lines that translate one word, which shares its probability among them."""
    single = source.lengths == 1
    words = source.take(single).words
    return Entries(words, target.take(single), -np.log(np.bincount(words)[words]).astype(np.float32))
