"""N-gram models that are small enough to ship: pruned, and rounded to a byte a number."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Doubles, Index, offsets_of, owners
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.counts import Counts, count_ngrams
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.lm.ngrams import NGrams
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT, Trie, edge_keys
from indicmt.engine.vocabulary import END

ORDER = 6
LEVEL = 1 / 4  # logarithms are kept as whole multiples of this


class PackedNGrams(NamedTuple):
    """NGrams in a form that compresses well. Each array has an entry for each node."""

    children: Index  # how many n-grams extend this one
    words: Index
    logprob: NDArray[np.int8]
    backoff: NDArray[np.int8]

    @staticmethod
    def pack(ngrams: NGrams) -> "PackedNGrams":
        keys = ngrams.trie.keys[1:]
        shape = np.bincount(keys >> 32, minlength=ngrams.trie.size), np.append(0, keys.astype(np.int32))
        children, words = (array.astype(np.min_scalar_type(array.max())) for array in shape)
        logprob, backoff = (np.rint(logs / LEVEL).clip(-127, 127).astype(np.int8) for logs in ngrams[1:])
        return PackedNGrams(children, words, logprob, backoff)

    def unpack(self) -> LanguageModel:
        """The automaton, or a ValueError if the arrays are no trie."""
        parents = owners(offsets_of(self.children.astype(np.int64)))
        keys = np.append(-1, edge_keys(parents, self.words[1:]))
        unigrams = int(self.children[ROOT])
        ordered = (parents <= np.arange(len(parents))).all() and (np.diff(keys) > 0).all()
        if len(set(map(len, self))) > 1 or not ordered or unigrams <= END or self.words.max() >= unigrams:
            raise ValueError("an n-gram model is damaged")
        logprob, backoff = self.logprob * np.float32(LEVEL), self.backoff * np.float32(LEVEL)
        return LanguageModel.from_ngrams(NGrams(Trie(keys), logprob, backoff))


def train_ngrams(text: Sentences, vocabulary_size: int, limit: int | None = None) -> PackedNGrams:
    ngrams, _ = estimate(text, vocabulary_size, ORDER)
    if limit and limit < ngrams.trie.size:
        ngrams = prune(ngrams, count_ngrams(text, vocabulary_size, ORDER), limit)
    return PackedNGrams.pack(ngrams)


def prune(ngrams: NGrams, counts: Counts, limit: int) -> NGrams:
    """The unigrams, and about `limit` n-grams that most raise the text's likelihood (Seymore and Rosenfeld 1996)."""
    parent, suffix, logprob = np.maximum(ngrams.trie.keys >> 32, ROOT), counts.suffix, ngrams.logprob
    gain = _occurrences(counts) * (logprob - ngrams.backoff[parent] - logprob[suffix])
    for order in reversed(counts.orders):  # an n-gram needs its prefix and its suffix
        np.maximum.at(gain, parent[order], gain[order])
        np.maximum.at(gain, suffix[order], gain[order])
    gain[: counts.orders[0].stop] = np.inf
    kept = np.flatnonzero(gain >= np.partition(gain, -limit)[-limit])
    explicit = kept[1:]
    left, left_below = (
        np.maximum(1 - np.bincount(parent[explicit], np.exp(logprob[nodes], dtype=np.float64), len(gain)), 1e-6)
        for nodes in (explicit, suffix[explicit])
    )
    backoff = np.log(left / left_below).astype(np.float32)
    backoff[ROOT] = 0
    return NGrams(ngrams.trie.restrict(kept)[0], logprob[kept], backoff[kept])


def _occurrences(counts: Counts) -> Doubles:
    """How often each n-gram occurs: as often as those that add a word before it, if there are any."""
    occurrences = counts.adjusted.astype(np.float64)
    for order in reversed(counts.orders[1:]):
        extended = np.bincount(counts.suffix[order], occurrences[order], len(occurrences))
        occurrences = np.where(extended > 0, extended, occurrences)
    return occurrences
