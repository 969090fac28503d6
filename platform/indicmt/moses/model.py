"""A Moses model as the engine's arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from indicmt.engine.arrays import Doubles
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.ngrams import NGrams
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.search.decoder import Batch, Decoder
from indicmt.engine.search.derivations import Translations
from indicmt.engine.search.features import FIRST_TABLE, GLUE, reordering_places
from indicmt.engine.search.options import Offer
from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.vocabulary import Guests, Vocabulary
from indicmt.moses.arpa import read_arpa
from indicmt.moses.features import KINDS, LANGUAGE_MODEL, REORDERING, TABLE, Feature
from indicmt.moses.hierarchy import Glue, gapped_rules, read_glue
from indicmt.moses.ini import CHART, MosesIni
from indicmt.moses.tables import add_reordering, phrase_pairs, read_phrase_table


@dataclass(frozen=True)
class MosesModel:
    """Everything that a moses.ini names. Words keep Moses's escapes."""

    source: Vocabulary
    target: Vocabulary  # words that only the tables have come after the language model's unigrams
    tables: list[PhraseTable]
    ngrams: NGrams
    weights: Doubles  # in the layout of engine.search.features; zero for a feature that the model lacks
    feature_groups: dict[str, list[int]]  # the places of the features that n-best lists print, in their order
    glue: Glue | None  # of a hierarchical model

    def decoder(self, settings: SearchSettings) -> Decoder:
        return Decoder(self.tables, LanguageModel.from_ngrams(self.ngrams), self.weights, settings)

    def target_words(self) -> Guests:
        """For one batch: `add` gives the ids of its offers' words, and `spell` the output's words."""
        return Guests(self.target)

    def prepare(
        self,
        decoder: Decoder,
        sentences: Sequence[Sequence[str]],
        words: Guests,
        offers: Sequence[Offer] = (),
        zones: Sequence[tuple[int, int]] = (),
    ) -> tuple[Decoder, Batch]:
        """A batch of tokenised sentences, and the decoder to search it with: factors give each batch its own."""
        copies = np.array([words.add(word) for sentence in sentences for word in sentence], np.int32)
        return decoder, decoder.prepare(self.source.encode(sentences), copies, offers, zones)

    def in_moses(self, found: Translations) -> tuple[Doubles, Doubles]:
        """The features and scores as Moses counts them."""
        if self.glue:
            return self.glue.in_moses(found.features), found.scores + self.glue.each_sentence @ self.weights
        return found.features, found.scores


def read_model(config: MosesIni) -> MosesModel:
    files = {feature.name: feature.file() for feature in config.features if "path" in KINDS[feature.kind].options}
    source, target = Vocabulary(), Vocabulary()
    ngrams = read_arpa(files[config.of_kind(LANGUAGE_MODEL)[0].name], target)
    weights = np.zeros(FIRST_TABLE + sum(table.size for table in config.of_kind(TABLE)))
    stored, glue = config.of_kind(TABLE), None
    if config.search_algorithm == CHART:
        last = stored.pop()
        glue = read_glue(files[last.name], last.size, len(weights))
    rules_of = gapped_rules if glue else phrase_pairs
    tables = [read_phrase_table(files[table.name], table.size, source, target, rules_of) for table in stored]
    for reordering in config.of_kind(REORDERING):
        tables = add_reordering(tables, files[reordering.name], reordering.size, source, target)

    places = _places(config.features)
    for feature in config.features:
        weights[places[feature.name]] = feature.weights
    if glue:
        weights[GLUE] = glue.each_span @ weights
    printed = sorted(config.features, key=lambda feature: not KINDS[feature.kind].stateful)
    return MosesModel(
        source=source,
        target=target,
        tables=tables,
        ngrams=ngrams,
        weights=weights,
        feature_groups={feature.name: places[feature.name] for feature in printed if feature.tuneable},
        glue=glue,
    )


def _places(features: list[Feature]) -> dict[str, list[int]]:
    """Where each feature's values lie in the feature vector."""
    free = {name: kind.first for name, kind in KINDS.items()}
    places = {}
    for feature in features:
        places[feature.name] = list(range(free[feature.kind], free[feature.kind] + feature.size))
        free[feature.kind] += feature.size
        if feature.kind == REORDERING:
            places[feature.name] = reordering_places(feature.size // 2)
    return places
