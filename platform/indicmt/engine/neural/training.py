"""Training the network: Adam for its layers, and Adagrad for the rows of the words in each batch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from indicmt.engine.arrays import Floats, Ints
from indicmt.engine.jit import vector_kernel
from indicmt.engine.neural.embeddings import NO_ROW, assign_rows
from indicmt.engine.neural.examples import Lessons
from indicmt.engine.neural.gradients import gradients
from indicmt.engine.neural.network import HISTORY, SOURCE_SLOTS, Network
from indicmt.engine.neural.settings import NeuralSettings
from indicmt.engine.sentences import Sentences

DIMENSIONS, UNITS = 96, 256
INITIAL_SPREAD = 0.05  # of the embeddings
LAYER_RATE, ROW_RATE = 0.002, 0.08  # at first; they fall to zero
WARM_UP = 0.02  # the share of training in which the rates rise
MOMENTUM, MEMORY = 0.9, 0.99  # Adam's betas
INITIAL_SQUARES = 0.01  # Adagrad's, which damp a row's first steps


class _RowState(NamedTuple):
    squares: Floats  # (rows,) Adagrad's
    place_of: Ints  # (rows,) in `sums` during a step, else NO_ROW
    sums: Floats  # (rows, dimensions) gradients, packed at the start so that they stay in the cache


def train_network(
    corpus: tuple[Sentences, Sentences, Sentences],
    words: tuple[Sequence[str], Sequence[str]],
    settings: NeuralSettings,
    progress: Callable[[float], None] = lambda _: None,
) -> tuple[Network, int]:
    """From the source, the target and their links, and both vocabularies. Also returns the target words seen."""
    source, target, links = corpus
    random = np.random.default_rng(0)
    network = initial_network(source, target, words, random)
    layers = network.hidden, network.bias, network.projection
    moments = [np.zeros((2, layer.size), np.float32) for layer in layers]
    squares = np.full(len(network.embeddings), INITIAL_SQUARES, np.float32)
    state = _RowState(squares, np.full(len(squares), NO_ROW, np.int32), np.zeros(network.embeddings.shape, np.float32))
    seen, total = 0, min(settings.epochs * len(target.words), settings.max_words)
    with threadpool_limits(1, "blas"):  # BLAS's sums depend on its number of threads
        for step, examples in enumerate(Lessons(network, source, target, links, random), 1):
            _, vectors, *slopes = gradients(network, examples)
            pace = min((seen + len(examples.answers)) / (WARM_UP * total), 1 - seen / total)
            rate = pace * LAYER_RATE * (1 - MEMORY**step) ** 0.5 / (1 - MOMENTUM**step)
            for layer, slope, own in zip(layers, slopes, moments, strict=True):
                _adam(layer.reshape(-1), slope.reshape(-1), own[0], own[1], np.float32(rate))
            _adagrad(network.embeddings, examples.rows, vectors, state, np.float32(pace * ROW_RATE))
            seen += len(examples.answers)
            if seen >= total:
                break
            if step % 100 == 0:
                progress(seen / total)
    return network, seen


def initial_network(
    source: Sentences, target: Sentences, words: tuple[Sequence[str], Sequence[str]], random: np.random.Generator
) -> Network:
    source_rows = assign_rows(words[0], np.bincount(source.words, minlength=len(words[0])), 0)
    counts = np.bincount(target.words, minlength=len(words[1]))
    target_rows = assign_rows(words[1], counts, int(source_rows.max()) + 1)
    inputs = (len(SOURCE_SLOTS) + HISTORY) * DIMENSIONS

    def noise(rows: int, columns: int, spread: float) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * np.float32(spread)

    return Network(
        source_rows,
        target_rows,
        priors=np.log(np.maximum(counts, 1) / len(target.words)).astype(np.float32),
        embeddings=noise(int(target_rows.max()) + 1, DIMENSIONS, INITIAL_SPREAD),
        hidden=noise(inputs, UNITS, inputs**-0.5),
        bias=np.zeros(UNITS, np.float32),
        projection=noise(UNITS, DIMENSIONS, UNITS**-0.5),
    )


@vector_kernel
def _adam(weights: Floats, slopes: Floats, means: Floats, squares: Floats, rate: np.float32) -> None:
    tiny = np.float32(1e-12)  # added throughout, since a dead unit's moments would decay to slow, subnormal numbers
    for index in range(len(weights)):
        slope = slopes[index] + tiny
        means[index] += np.float32(1 - MOMENTUM) * (slope - means[index])
        squares[index] += np.float32(1 - MEMORY) * (slope * slope + tiny - squares[index])
        weights[index] -= rate * means[index] / np.sqrt(squares[index])


@vector_kernel
def _adagrad(embeddings: Floats, rows: Ints, slopes: Floats, state: _RowState, rate: np.float32) -> None:
    """One step for each row, however many of the batch's words have it. One sum of squares serves a whole row."""
    squares, place_of, sums = state
    dimensions, places = slopes.shape[1], 0
    for word in range(len(rows)):
        for row in rows[word]:
            if row != NO_ROW:
                if place_of[row] == NO_ROW:
                    place_of[row], places = places, places + 1
                place = place_of[row]
                for unit in range(dimensions):
                    sums[place, unit] += slopes[word, unit]
    for word in range(len(rows)):
        for row in rows[word]:
            if row != NO_ROW and place_of[row] != NO_ROW:
                place, place_of[row], square = place_of[row], NO_ROW, np.float32(0)
                for unit in range(dimensions):
                    square += sums[place, unit] * sums[place, unit]
                squares[row] += square / np.float32(dimensions)
                step = rate / np.sqrt(squares[row])
                for unit in range(dimensions):
                    embeddings[row, unit] -= step * sums[place, unit]
                    sums[place, unit] = 0
