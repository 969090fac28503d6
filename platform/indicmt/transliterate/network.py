"""A small neural network that chooses each letter's graphone, as in the joint model of Devlin et al. (2014).

Unlike an n-gram model it sees the letters still to come, and it generalises between similar contexts. It has one
hidden layer of rectified units, and a softmax over the graphones of the letter in hand.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from indicmt.engine.arrays import Doubles, Floats, Index, Ints, Longs, owners
from indicmt.engine.jit import inner, vector_kernel
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN
from indicmt.transliterate.graphones import Graphones

SOURCE_WINDOW = range(-5, 8)  # the source letters that are seen, from the one in hand
TARGET_WINDOW = range(-5, 0)  # and the target letters, from the next to be written
GRAPHONE_WINDOW = range(-2, 0)
BIGRAM_WINDOW = range(-1, 3)  # where the pairs of source letters start
BIGRAM_ROWS = 1021  # for each place. Pairs share rows in an alphabet of over 31 letters.
UNITS = 128
EPOCHS = 5
RATE = 0.03  # at first; it falls to zero
DROPOUT = 0.1
MASKS = 1009  # dropout masks, used in turn
NEGLIGIBLE = 1e-3  # a graphone whose probability is this close to right is not updated
LEVEL = 1 / 16  # weights are kept as whole multiples of this

# The weights. A row for each value of each place of the windows, then an output row for each graphone.
Network = NDArray[np.int8]


class _Choices(NamedTuple):
    """One for each source letter, in terms of the network's rows."""

    inputs: Ints  # (choices, places)
    first: Longs  # the letter's graphones are rows `first` up to `end`
    end: Longs
    chosen: Longs


class _Layers(NamedTuple):
    weights: Floats
    hidden: Floats
    gradient: Floats  # of the hidden layer
    outputs: Floats  # probabilities, by row

    @staticmethod
    def of(weights: Floats) -> "_Layers":
        hidden, gradient = np.zeros((2, UNITS), np.float32)
        return _Layers(weights, hidden, gradient, np.zeros(len(weights), np.float32))


def network_shape(graphones: Graphones) -> tuple[int, int]:
    return sum(_place_rows(graphones)) + graphones.size, UNITS


def train_network(graphones: Graphones, text: Sentences, seed: int) -> Network:
    """Stochastic gradient descent on words of graphones."""
    random = np.random.default_rng(seed)
    layers = _Layers.of(random.normal(0, 0.07, network_shape(graphones)).astype(np.float32))
    letter_rows = sum(_place_rows(graphones)[: len(SOURCE_WINDOW) + len(TARGET_WINDOW)])
    layers.weights[letter_rows : -graphones.size] = 0  # so a rare graphone or bigram adds no noise, and compresses
    choices = _choices(graphones, text)
    for epoch in range(EPOCHS):
        rates = RATE / EPOCHS * np.linspace(EPOCHS - epoch, EPOCHS - epoch - 1, len(text.words), dtype=np.float32)
        masks = ((random.random((MASKS, UNITS)) > DROPOUT) / np.float32(1 - DROPOUT)).astype(np.float32)
        _descend(layers, choices, random.permutation(len(rates)), rates, masks)
    return np.rint(layers.weights / LEVEL).clip(-127, 127).astype(np.int8)


def network_logprobs(network: Network, graphones: Graphones, text: Sentences) -> Doubles:
    """The log probability of each word of graphones, given its source letters."""
    probabilities = np.empty(len(text.words))
    _score(_Layers.of(network * np.float32(LEVEL)), _choices(graphones, text), probabilities)
    return np.bincount(owners(text.offsets), np.log(probabilities + 1e-30), text.size).astype(np.float64)


def _place_rows(graphones: Graphones) -> list[int]:
    """How many rows each place of the windows has."""
    source, target = (int(_ranks(letters)[-1]) + 1 for letters in (graphones.source, graphones.target.words))
    windows = SOURCE_WINDOW, TARGET_WINDOW, GRAPHONE_WINDOW, BIGRAM_WINDOW
    sizes = source, target, graphones.size, min(source**2, BIGRAM_ROWS)
    return [size for size, window in zip(sizes, windows, strict=True) for _ in window]


def _choices(graphones: Graphones, text: Sentences) -> _Choices:
    word, place = owners(text.offsets), np.arange(len(text.words))

    def around(words: Sentences, centres: Index, window: range) -> Ints:
        margin = max(map(abs, window))  # BEGIN fills it, on either side of every word
        padded = np.insert(words.words, np.repeat(words.offsets, margin), BEGIN)
        return sliding_window_view(padded, len(window))[centres + margin * (word + 1) + window.start]

    sizes, written = _place_rows(graphones), graphones.target.take(text.words)
    source = _ranks(graphones.source)[around(text._replace(words=graphones.source[text.words]), place, SOURCE_WINDOW)]
    target = _ranks(graphones.target.words)[around(written.join(text.offsets), written.offsets[:-1], TARGET_WINDOW)]
    left = np.array(BIGRAM_WINDOW) - SOURCE_WINDOW.start
    bigrams = (source[:, left] * sizes[0] + source[:, left + 1]) % BIGRAM_ROWS
    inputs = np.hstack([source, target, around(text, place, GRAPHONE_WINDOW), bigrams])
    inputs += np.cumsum([0, *sizes[:-1]], dtype=np.int32)
    first, end = (np.searchsorted(graphones.source, graphones.source, side) + sum(sizes) for side in ("left", "right"))
    return _Choices(np.ascontiguousarray(inputs), first[text.words], end[text.words], text.words + np.int64(sum(sizes)))


def _ranks(letters: Index) -> Ints:
    """For each id, its rank among the letters and BEGIN."""
    return np.cumsum(np.bincount(np.append(letters, BEGIN)) > 0, dtype=np.int32) - 1


@vector_kernel
def _score(layers: _Layers, choices: _Choices, probabilities: Doubles) -> None:
    for choice in range(len(probabilities)):
        _activate(layers, choices, choice)
        _softmax(layers, choices.first[choice], choices.end[choice])
        probabilities[choice] = layers.outputs[choices.chosen[choice]]


@vector_kernel
def _descend(layers: _Layers, choices: _Choices, order: Longs, rates: Floats, masks: Floats) -> None:
    weights, hidden, gradient, outputs = layers
    for step in range(len(order)):
        choice, mask = order[step], masks[step % MASKS]
        _activate(layers, choices, choice)
        for unit in range(len(hidden)):
            hidden[unit] *= mask[unit]
            gradient[unit] = 0
        _softmax(layers, choices.first[choice], choices.end[choice])
        for row in range(choices.first[choice], choices.end[choice]):
            error = np.float32(row == choices.chosen[choice]) - outputs[row]
            if abs(error) > NEGLIGIBLE:
                _add(gradient, weights[row], rates[step] * error)
                _add(weights[row], hidden, rates[step] * error)
        for unit in range(len(hidden)):
            gradient[unit] *= mask[unit] * np.float32(hidden[unit] > 0)
        for row in choices.inputs[choice]:
            _add(weights[row], gradient, np.float32(1))


@inner
def _activate(layers: _Layers, choices: _Choices, choice: int) -> None:
    hidden = layers.hidden
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for row in choices.inputs[choice]:
        _add(hidden, layers.weights[row], np.float32(1))
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))


@inner
def _softmax(layers: _Layers, first: int, end: int) -> None:
    weights, hidden, _, outputs = layers
    top, total = np.float32(-np.inf), np.float32(0)
    for row in range(first, end):
        score = np.float32(0)
        for unit in range(len(hidden)):
            score += weights[row, unit] * hidden[unit]
        outputs[row], top = score, max(top, score)
    for row in range(first, end):
        outputs[row] = np.exp(outputs[row] - top)
        total += outputs[row]
    for row in range(first, end):
        outputs[row] /= total


@inner
def _add(vector: Floats, other: Floats, factor: np.float32) -> None:
    for unit in range(len(vector)):
        vector[unit] += factor * other[unit]
