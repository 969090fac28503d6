"""Transliteration by a joint-sequence model (Bisani and Ney 2008), on the phrase-based decoder.

A graphone is a source letter with the target letters that it stands for, which may be none. The decoder translates
letters into graphones under an n-gram model of graphones, and its best paths are then weighed by further models.
"""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, offsets_of, owners
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.rules.table import ORIENTATIONS, PhraseTable
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.features import FIRST_TABLE, LANGUAGE_MODEL
from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import load_arrays, save_arrays
from indicmt.engine.trie import Trie
from indicmt.engine.vocabulary import RESERVED, Vocabulary
from indicmt.errors import IndicMTError
from indicmt.transliterate.edits import MAX_LETTERS, align_letters, folded, reestimate, spell_out, uniform_edits
from indicmt.transliterate.well_formed import is_well_formed

ROUNDS = 8
ORDER = 6
LETTER_ORDER = 6
PATHS = 16
SEARCH = SearchSettings(distortion_limit=0, pop_limit=150, table_limit=30)
WEIGHTS = np.array([0.5, 0.5, 0.1, 0.2])


class Graphones(NamedTuple):
    """Indexed by id. The reserved ids have no letters."""

    source: Ints
    target: Sentences


class Models(NamedTuple):
    graphones: Graphones
    forward: LanguageModel
    backward: LanguageModel
    letters: LanguageModel


def backwards(text: Sentences) -> Sentences:
    mirror = (text.offsets[:-1] + text.offsets[1:] - 1)[owners(text.offsets)]
    return text._replace(words=text.words[mirror - np.arange(len(text.words))])


@dataclass(frozen=True)
class Transliterator:
    alphabet: Vocabulary
    models: Models

    def candidates(self, words: Sequence[str], n: int, jobs: int = 1) -> list[list[tuple[str, float]]]:
        """Up to n spellings of each word, best first, with log probabilities that are normalised over the list."""
        first, spellings, features = self.paths([self._readable(word) for word in words], max(PATHS, 2 * n), jobs)
        scores = (features @ WEIGHTS).tolist()
        return [_best(spellings[start:end], scores[start:end], n) for start, end in pairwise(first)]

    def paths(self, words: Sequence[str], k: int, jobs: int) -> tuple[list[int], list[str], Doubles]:
        source = self.alphabet.encode(words)
        found = self._decoder.search(self._decoder.prepare(source, np.zeros_like(source.words)), k=k, jobs=jobs)
        letters = self.models.graphones.target.take(found.words.words).join(found.words.offsets)
        backward = self.models.backward.logprobs(backwards(found.words))
        features = np.column_stack([found.scores, backward, self.models.letters.logprobs(letters), letters.lengths])
        text = "".join(np.array(self.alphabet.words, object)[letters.words])
        return found.first.tolist(), [text[start:end] for start, end in pairwise(letters.offsets.tolist())], features

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "alphabet.json").write_text(json.dumps(self.alphabet.words[len(RESERVED) :]), encoding="utf-8")
        save_arrays(folder, "models", self.models)

    @staticmethod
    def load(folder: Path) -> "Transliterator":
        alphabet = Vocabulary(json.loads((folder / "alphabet.json").read_bytes()))
        return Transliterator(alphabet, load_arrays(folder, "models", Models))

    def _readable(self, word: str) -> str:
        known = self._source_letters
        word = "".join(c if c in known else unicodedata.normalize("NFKD", c) for c in folded(word))
        word = "".join(letter for letter in word if letter in known or letter.isalnum())
        return word if len(word) <= MAX_LETTERS and known.issuperset(word) else ""

    @cached_property
    def _source_letters(self) -> set[str]:
        return {self.alphabet.words[letter] for letter in self.models.graphones.source[len(RESERVED) :].tolist()}

    @cached_property
    def _decoder(self) -> Decoder:
        ids = np.arange(len(RESERVED), len(self.models.graphones.source), dtype=np.int32)
        sources, source = Trie.build(Sentences(self.models.graphones.source[ids], np.arange(len(ids) + 1)))
        none = np.zeros(len(ids), np.uint8)
        table = PhraseTable(
            sources,
            offsets_of(np.bincount(source)).astype(np.int32),
            *Trie.build(Sentences(ids, np.arange(len(ids) + 1))),
            Trie.build(Sentences.from_lists([]))[0],
            none,
            np.zeros((len(ids), 0), np.float32),
            np.zeros((1, 2 * ORIENTATIONS), np.float32),
            none,
        )
        weights = np.zeros(FIRST_TABLE)
        weights[LANGUAGE_MODEL] = 1
        return Decoder([table], self.models.forward, weights, SEARCH)


def _best(spellings: Sequence[str], scores: Sequence[float], n: int) -> list[tuple[str, float]]:
    top, mass = max(scores), dict[str, float]()
    for spelling, score in zip(spellings, scores, strict=True):
        word = unicodedata.normalize("NFC", spelling)
        mass[word] = mass.get(word, 0) + exp(score - top)
    best = [word for word in sorted(mass, key=mass.__getitem__, reverse=True) if is_well_formed(word)][:n]
    total = sum(mass[word] for word in best)
    return [(word, log(mass[word] / total)) for word in best]


def train_transliterator(
    pairs: Sequence[tuple[str, str]],
    *,
    weights: Sequence[float] | Doubles | None = None,
    words: Sequence[str] = (),
    seed: int = 1,
    jobs: int = 1,
) -> Transliterator:
    letters, alphabet, usable = spell_out(pairs)
    if not usable.any():
        raise IndicMTError(f"There are no word pairs to learn from. Give some, of up to {MAX_LETTERS} letters a word.")
    counts = np.ones(letters.source.size) if weights is None else np.asarray(weights, np.float64)[usable]
    edits = uniform_edits(letters)
    for _ in range(ROUNDS):
        edits, _ = reestimate(letters, edits, counts, np.zeros_like(counts))
    written = align_letters(letters, edits)
    targets, target = Trie.build(written)
    keys, ids = np.unique(letters.source.words.astype(np.int64) * targets.size + target, return_inverse=True)
    source, target = np.divmod(np.pad(keys, (len(RESERVED), 0)), targets.size)
    graphones = Graphones(source.astype(np.int32), targets.spell(target))
    text = letters.source._replace(words=(ids + len(RESERVED)).astype(np.int32))
    text = text.take(np.repeat(np.arange(text.size), np.ceil(counts).astype(int)))
    vocabulary = alphabet.encode(sorted({*map(folded, words), *(folded(target) for _, target in pairs)}))
    models = (
        (text, len(source), ORDER),
        (backwards(text), len(source), ORDER),
        (vocabulary, len(alphabet), LETTER_ORDER),
    )
    return Transliterator(alphabet, Models(graphones, *(LanguageModel.from_ngrams(estimate(*m)[0]) for m in models)))
