"""What a tagger knows of a word out of context: its spelling, its clusters, and the tags that it has had."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from indicmt.engine.arrays import Ints, Longs, Mask, offsets_of, owners
from indicmt.engine.sentences import Sentences
from indicmt.syntax.clusters import cluster_words
from indicmt.syntax.treebank import Column

_SUFFIXES = ("suffix1", "suffix2", "suffix3", "suffix4", "suffix5")
_SPELLING = ("shape", "length", *_SUFFIXES, "prefix1", "prefix2", "prefix3", "prefix4", "word")
_CLUSTERS = {"coarse": 24, "medium": 64, "fine": 160}  # how many of each
_TAGS = ("usual", "ambiguity")  # the word's most frequent tag, and the set of its tags
TRAITS = (*_SPELLING, *_CLUSTERS, *_TAGS)

_FOLDS = 10
_RARE_TAG = 0.05  # a tag with less than this share of a word's uses is left out of its ambiguity class
_MIN_COUNT = 3  # rarer words show too little context to have a cluster
_RUN = re.compile(r"(.)\1+")


class Lexicon(NamedTuple):
    words: dict[str, int]  # folded, each with its row
    entries: Ints  # [row, cluster and tag traits]; 0 is unknown, and so is all of the last row

    @staticmethod
    def of(words: Sequence[str], entries: Ints) -> "Lexicon":
        """Checked, since kernels index the traits."""
        if entries.shape != (len(words) + 1, len(_CLUSTERS) + len(_TAGS)) or entries.dtype != np.int32:
            raise ValueError("the lexicon does not match its words")
        return Lexicon({word: row for row, word in enumerate(words)}, entries)

    def traits(self, forms: Sequence[str]) -> Ints:
        """[form, trait], in the order of `TRAITS`."""
        folded = list(map(fold, forms))
        spellings = np.fromiter(chain.from_iterable(map(_spelling, forms, folded)), np.uint32).view(np.int32)
        rows = [self.words.get(word, -1) for word in folded]
        return np.hstack([spellings.reshape(-1, len(_SPELLING)), self.entries[rows]])

    def knows(self, word: str) -> bool:
        """Whether the treebank has a tag for the folded word."""
        return bool(self.entries[self.words.get(word, -1), len(_CLUSTERS)])


def fold(form: str) -> str:
    """The spelling under which the lexicon holds a form."""
    return unicodedata.normalize("NFC", form.lower())


def learn_lexicon(forms: Column, tags: Ints, offsets: Longs, mono: Sequence[Sequence[str]]) -> tuple[Lexicon, Ints]:
    """The lexicon, and the traits to train on: [word of the treebank, trait]. A tag of -1 is not given.

    Each tenth of the treebank is described by what the rest says. So training meets unknown words, and known words
    with new tags, about as often as tagging will.
    """
    raw = Column.of([*forms.names, *chain.from_iterable(mono)])
    folded = Column.of(list(map(fold, raw.names)))
    numbers = folded.ids[raw.ids]
    tagged = Sentences(numbers[forms.ids], offsets)
    untagged = Sentences(numbers[len(forms.names) :], offsets_of(np.array(list(map(len, mono)), np.int64)))
    size = len(folded.names)
    # Raw text often repeats itself or the treebank, so each sentence counts once.
    text = Sentences.from_lists(list(dict.fromkeys(map(tuple, tagged.to_lists() + untagged.to_lists()))))
    frequency = np.bincount(text.words, minlength=size)
    clusters = _cluster_traits(text, frequency >= _MIN_COUNT)

    counts = _tag_counts(tagged.words, tags, (size, tags.max() + 1))
    entries = np.pad(np.hstack([clusters, _tag_traits(counts)]), ((0, 1), (0, 0)))
    lexicon = Lexicon.of(folded.names, entries)

    traits = lexicon.traits(forms.names)[forms.ids]
    folds = owners(offsets).astype(np.int64) * _FOLDS // tagged.size
    for number in range(_FOLDS):
        inside = folds == number
        words, place = np.unique(tagged.words[inside], return_inverse=True)
        rest = counts[words] - _tag_counts(place, tags[inside], (len(words), counts.shape[1]))
        seen = frequency[words] - np.bincount(place) >= _MIN_COUNT
        traits[inside, len(_SPELLING) :] = np.hstack([clusters[words] * seen[:, None], _tag_traits(rest)])[place]
    return lexicon, traits


def _cluster_traits(text: Sentences, common: Mask) -> Ints:
    """[word, trait of `_CLUSTERS`]. The words that are not `common` stand in the text as one."""
    pooled = (np.cumsum(common) * common).astype(np.int32)
    text = text._replace(words=pooled[text.words])
    clusters = np.column_stack([cluster_words(text, int(common.sum()) + 1, count) + 1 for count in _CLUSTERS.values()])
    clusters[0] = 0
    return clusters[pooled]


def _tag_counts(words: Ints | Longs, tags: Ints, shape: tuple[int, int]) -> Ints:
    counts = np.zeros(shape, np.int32)
    np.add.at(counts, (words[tags >= 0], tags[tags >= 0]), 1)
    return counts


def _tag_traits(counts: Ints) -> Ints:
    """[word, trait of `_TAGS`], from counts by [word, tag]."""
    totals = counts.sum(axis=1, keepdims=True)
    sets = np.packbits(counts > _RARE_TAG * totals, axis=1)
    ambiguity = np.fromiter(map(crc32, map(bytes, sets)), np.uint32).view(np.int32)
    return np.where(totals > 0, np.column_stack([counts.argmax(axis=1) + 1, ambiguity]), 0).astype(np.int32)


def _spelling(form: str, word: str) -> list[int]:
    """The traits of `_SPELLING`, for a form and its folded `word`."""
    shape = _RUN.sub(r"\1", "".join(map(_kind, form)))
    parts = (word[-1:], word[-2:], word[-3:], word[-4:], word[-5:], word[:1], word[:2], word[:3], word[:4], word)
    return [crc32(shape.encode()), min(len(word), 12), *map(crc32, map(str.encode, parts))]


@cache
def _kind(character: str) -> str:
    """X or x for a letter with case, a for another letter or a mark, 9 for a digit, and otherwise itself."""
    category = unicodedata.category(character)
    if category[0] in "LM" or category == "Cf":
        return {"Lu": "X", "Ll": "x"}.get(category, "a")
    return "9" if category == "Nd" else character
