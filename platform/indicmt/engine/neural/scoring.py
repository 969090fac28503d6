"""The network multiplied out for one batch, so that a word's score is a few sums of vectors and one dot product."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Records
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, vector_kernel, widen
from indicmt.engine.neural.embeddings import embed, pool
from indicmt.engine.neural.network import HISTORY, Network, source_slots
from indicmt.engine.neural.products import add_product
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN, END, UNKNOWN

# A history is one integer: the batch's numbers of its words, the latest in the lowest bits.
WORD_BITS = 63 // HISTORY
WORD_MASK = (1 << WORD_BITS) - 1
NO_HISTORY, AT_START = 0, 1  # which are the numbers of a word that is not known yet, and of BEGIN
BLOCK = 4096  # source words pooled at a time
REMEMBERED = np.dtype([("key", "i8"), ("score", "f8")])
CACHE_SLOTS = 1 << 14


class Scorer(NamedTuple):
    contexts: Floats  # (source words, units) what the bias and the source add to the hidden layer
    words: Floats  # (target words, HISTORY + 1, units) what each adds from each place of the history; then its output
    priors: Floats  # (target words,)


def make_scorer(network: Network, source: Sentences, written: Ints) -> tuple[Scorer, Ints]:
    """And its numbers for the words that may be `written`. Any id beyond the network's is an unknown word."""
    written = np.where(written < len(network.priors), written, UNKNOWN)
    distinct = np.flatnonzero(np.bincount(written))
    numbers = np.zeros(len(network.priors), np.int32)
    numbers[distinct] = np.arange(len(distinct)) + AT_START + 1
    distinct = np.append([END, BEGIN], distinct)
    dimensions, units = network.embeddings.shape[1], len(network.bias)
    of_source, of_history = np.split(network.hidden, [len(network.hidden) - HISTORY * dimensions])

    words = np.zeros((len(distinct), HISTORY + 1, units), np.float32)
    layers = np.hstack([*np.split(of_history, HISTORY), network.projection.T])
    vectors = embed(network.embeddings, network.target_rows[distinct])
    vectors[NO_HISTORY] = 0
    add_product(vectors, np.ascontiguousarray(layers), words.reshape(len(words), -1))

    read = np.where(source.words < len(network.source_rows), source.words, UNKNOWN)
    vectors, slots = embed(network.embeddings, network.source_rows[read]), source_slots(source.offsets)
    contexts = np.tile(network.bias, (len(read), 1))
    for start in range(0, len(read), BLOCK):
        add_product(pool(vectors, slots[start : start + BLOCK]), of_source, contexts[start : start + BLOCK])
    return Scorer(contexts, words, network.priors[distinct]), numbers[written]


def new_cache() -> Records:
    """For `score_word`. It serves one thread and one scorer."""
    return np.zeros(CACHE_SLOTS, REMEMBERED)


@inner
def score_word(scorer: Scorer, cache: Records, centre: int, history: int, word: int) -> float:
    """The log probability of a word that is affiliated with the batch's source word `centre`."""
    key = mix(mix(history, -1), widen(centre) << 32 | word)
    slot = cache[key & CACHE_SLOTS - 1]
    if slot.key != key:
        slot.key, slot.score = key, scorer.priors[word] + _output(scorer.contexts, scorer.words, centre, history, word)
    return slot.score


@inner
def remember(history: int, word: int) -> int:
    return (history & (1 << WORD_BITS * (HISTORY - 1)) - 1) << WORD_BITS | word


@vector_kernel
def _output(contexts: Floats, words: Floats, centre: int, history: int, word: int) -> np.float32:
    last, second, third = history & WORD_MASK, history >> WORD_BITS & WORD_MASK, history >> 2 * WORD_BITS
    total = zero = np.float32(0)
    for unit in range(contexts.shape[1]):
        value = contexts[centre, unit] + words[last, 0, unit] + words[second, 1, unit] + words[third, 2, unit]
        total += (value if value > zero else zero) * words[word, HISTORY, unit]
    return total
