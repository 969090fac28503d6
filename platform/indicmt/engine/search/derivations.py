"""Derivations, and what follows from them: words, feature values and word alignments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs, Records, owners
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.feature_sums import sum_features
from indicmt.engine.search.further import FurtherModel
from indicmt.engine.search.options import Options
from indicmt.engine.sentences import Sentences


@dataclass(frozen=True)
class Translations:
    """The k-best lists of a batch. Line i has translations `first[i]` up to `first[i + 1]`, the best first."""

    first: Longs
    scores: Doubles
    steps: Records  # the span and the option of each phrase, in the target's order
    offsets: Longs  # of each translation's steps
    models: Mapping[int, FurtherModel]  # the language models, by their places in the feature vector
    options: Options
    sentences: Longs  # offsets into the source words

    @cached_property
    def words(self) -> Sentences:
        return self._phrases.join(self.offsets)

    @cached_property
    def features(self) -> Doubles:
        """(translations, features). Their weighted sum is the score."""
        features = sum_features(self.options, self.steps, self.offsets, self.sentences)
        sentence_of = owners(self.sentences)
        cuts = np.union1d(np.flatnonzero(np.diff(sentence_of[self._starts])) + 1, self.offsets)
        sentences, rows = self._phrases.join(cuts), owners(self.offsets)[cuts[:-1]]
        for place, further in self.models.items():
            features[:, place] = np.bincount(rows, further.model.logprobs(further.seen(sentences)), len(features))
        return features

    def word_features(self, places: Sequence[int]) -> Floats:
        """(`words.words`, places): those features of the option that wrote each word."""
        return np.repeat(self.options.features[self.steps["option"]][:, places], self._phrases.lengths, axis=0)

    def origins(self) -> Ints:
        """For each of `words.words`, the first of the batch's source words that its phrase translates."""
        return np.repeat(self._starts, self._phrases.lengths)

    def links(self) -> tuple[Longs, Longs]:
        """The word alignment, as places in `words.words` (ascending) and among the batch's source words."""
        links = self.options.links.take(self.steps["option"])
        step = owners(links.offsets)
        target, source = np.divmod(links.words, LINK_BASE)
        return self._phrases.offsets[step] + target, self._starts[step].astype(np.int64) + source

    @cached_property
    def _phrases(self) -> Sentences:
        return self.options.words.take(self.steps["option"])

    @property
    def _starts(self) -> Ints:
        return self.options.spans["start"][self.steps["span"]]
