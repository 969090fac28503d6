"""What the files of a Moses model hold, as the engine's arrays. No weight or search setting changes it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np

from indicmt.engine.arrays import Ints
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.ngrams import NGrams
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import load_array, load_arrays, save_arrays
from indicmt.engine.trie import Trie
from indicmt.engine.vocabulary import RESERVED, UNKNOWN, Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses.arpa import read_arpa
from indicmt.moses.features import GENERATION, REORDERING, Feature
from indicmt.moses.generation import Generation, read_generation
from indicmt.moses.hierarchy import gapped_rules
from indicmt.moses.ini import CHART, MosesIni
from indicmt.moses.reordering import Reordering, read_reordering
from indicmt.moses.tables import phrase_pairs, read_phrase_table


class Tables(NamedTuple):
    """In the order of moses.ini. Where target words have several factors, phrases have one id for each."""

    phrases: list[PhraseTable]
    generations: list[Generation]
    reorderings: list[Reordering]  # that of a factored model. Others have it within their phrase tables.

    def save(self, folder: Path) -> None:
        for name, tables in self._asdict().items():
            _save_each(folder, name, tables)

    @staticmethod
    def load(folder: Path) -> "Tables":
        return Tables(*(_load_each(folder, name, *get_args(hint)) for name, hint in get_type_hints(Tables).items()))


class Viewed(NamedTuple):
    model: LanguageModel
    view: Ints  # the model's own id for each of the target's


class Contents(NamedTuple):
    """Words keep Moses's escapes. The target's vocabulary has the values of all its factors."""

    source: Vocabulary
    target: Vocabulary  # it starts with the words of `model`
    tables: Tables
    model: LanguageModel
    further: list[Viewed]

    def save(self, folder: Path) -> None:
        words = [vocabulary.words[len(RESERVED) :] for vocabulary in (self.source, self.target)]
        (folder / "words.json").write_bytes(json.dumps(words, ensure_ascii=False).encode())
        self.tables.save(folder)
        save_arrays(folder, "lm", self.model)
        _save_each(folder, "further", self.further)

    @staticmethod
    def load(folder: Path) -> "Contents":
        source, target = map(Vocabulary, json.loads((folder / "words.json").read_bytes()))
        model, further = load_arrays(folder, "lm", LanguageModel), _load_each(folder, "further", Viewed)
        return Contents(source, target, Tables.load(folder), model, further)


def read_contents(config: MosesIni, files: Mapping[str, Path]) -> Contents:
    """`files` has the file of each feature, by name."""
    source, target = Vocabulary(), Vocabulary()
    first = config.first_model
    model = _language_model(first, files[first.name], target) if first else _indifferent_model()
    words = [Vocabulary() for _ in config.further_models]
    further = [_language_model(lm, files[lm.name], own) for lm, own in zip(config.further_models, words, strict=True)]
    rules_of = gapped_rules if config.search_algorithm == CHART else phrase_pairs
    longest = config.max_phrase_length
    phrases = [
        read_phrase_table(files[table.name], table.size, source, target, rules_of, table.widths, longest)
        for table in config.tables
    ]
    if not any(table.size for table in phrases):  # filtering may well leave some of them empty
        raise IndicMTError(f"{files[config.tables[0].name]} holds no phrase pairs.")
    generations = [
        read_generation(files[table.name], table.size, target, table.widths) for table in config.of_kind(GENERATION)
    ]
    whole = max(table.widths[1] for table in config.tables)
    reorderings = [
        read_reordering(files[table.name], table.reordering, source, target, table.widths, whole)
        for table in config.of_kind(REORDERING)
    ]
    if reorderings and not config.factored:
        phrases, reorderings = list(map(reorderings[0].added_to, phrases)), []
    viewed = [Viewed(lm, _view(own, target)) for lm, own in zip(further, words, strict=True)]
    return Contents(source, target, Tables(phrases, generations, reorderings), model, viewed)


def _language_model(feature: Feature, path: Path, vocabulary: Vocabulary) -> LanguageModel:
    ngrams = read_arpa(path, vocabulary)
    order = len(list(ngrams.trie.levels()))
    if feature.order and feature.order < order:
        raise feature.line.error(
            f"{path} is of order {order}, and using only a part of it is not supported. Set order={order}."
        )
    return LanguageModel.from_ngrams(ngrams)


def _indifferent_model() -> LanguageModel:
    """The search needs a model of the words. This one finds them all certain."""
    trie, _ = Trie.build(Sentences.from_lists([[word] for word in range(len(RESERVED))]))
    return LanguageModel.from_ngrams(NGrams(trie, np.zeros(trie.size, np.float32), np.zeros(trie.size, np.float32)))


def _view(own: Vocabulary, target: Vocabulary) -> Ints:
    """The model's words join the target's, since a source word that passes through may be one of them."""
    ids = list(map(target.add, own.ids))
    view = np.full(len(target), UNKNOWN, np.int32)
    view[ids] = list(own.ids.values())
    return view


def _save_each(folder: Path, name: str, items: Sequence[Any]) -> None:
    save_arrays(folder, name, np.arange(len(items)))  # a listing of the folder would not notice its removal
    for number, arrays in enumerate(items):
        save_arrays(folder, f"{name}{number}", arrays)


def _load_each(folder: Path, name: str, kind: Any) -> list[Any]:
    return [load_arrays(folder, f"{name}{number}", kind) for number in load_array(folder, name)]
