"""From aligned sentences to batches of examples, with the noise that keeps a network from learning them by heart."""

from collections.abc import Iterator

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Index, Longs, offsets_of, owners, ranges
from indicmt.engine.neural.affiliation import affiliate
from indicmt.engine.neural.gradients import Examples
from indicmt.engine.neural.network import HISTORY, Network, source_slots
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN, UNKNOWN

BATCH_WORDS = 256
SAMPLE = 384  # words that stand for the whole vocabulary in a batch
FLATTENING = 0.75  # they are drawn by this power of their counts
INPUT_DROPOUT, HIDDEN_DROPOUT = 0.2, 0.1
WORD_DROPOUT = 0.5  # a source word seen n times is read as unknown with the chance WORD_DROPOUT / (WORD_DROPOUT + n)
CUT_HISTORY = 0.15  # the share of examples that lack some history, as the first words of a phrase on its own do
MASK_ROWS = 2048  # a batch takes its dropout masks from a random place in so many


class Lessons:
    """Draws batches of whole sentences. No sentence may be empty."""

    def __init__(
        self, network: Network, source: Sentences, target: Sentences, links: Sentences, random: np.random.Generator
    ) -> None:
        self._network, self._source, self._target, self._random = network, source, target, random
        self._affiliations = affiliate(target.offsets, links)
        self._forgetting = WORD_DROPOUT / (WORD_DROPOUT + np.bincount(source.words))
        chances = _chances(np.bincount(target.words).astype(np.float64) ** FLATTENING)
        self._chances, self._cumulative = chances, np.cumsum(chances)
        rows = MASK_ROWS + BATCH_WORDS + int(target.lengths.max())
        self._masks: list[Floats] = [
            ((random.random((rows, width), np.float32) >= rate) / np.float32(1 - rate)).astype(np.float32)
            for width, rate in zip(network.hidden.shape, (INPUT_DROPOUT, HIDDEN_DROPOUT), strict=True)
        ]

    def __iter__(self) -> Iterator[Examples]:
        """Epoch after epoch, without end."""
        while True:
            order = self._random.permutation(self._target.size)
            batch_of = offsets_of(self._target.lengths[order])[:-1] // BATCH_WORDS
            yield from map(self._examples, np.split(order, np.flatnonzero(np.diff(batch_of)) + 1))

    def _examples(self, lines: Index) -> Examples:
        network, random = self._network, self._random
        source, target = self._source.take(lines), self._target.take(lines)
        count, line = len(target.words), owners(target.offsets)
        # The batch's words: the source, each target line after a BEGIN, and the sample.
        read = np.where(random.random(len(source.words)) < self._forgetting[source.words], UNKNOWN, source.words)
        written, sample = np.insert(target.words, target.offsets[:-1], BEGIN), self._sample()
        rows = np.concatenate([network.source_rows[read], network.target_rows[np.append(written, sample)]])
        answers = len(read) + np.arange(count) + line + 1

        # A phrase may hold an unlinked word with either neighbour.
        places = ranges(self._target.offsets[lines], target.lengths)
        centres = source.offsets[line] + self._affiliations[places, random.integers(2, size=count)]
        known = np.where(random.random(count) < CUT_HISTORY, random.integers(HISTORY, size=count), HISTORY)
        known = np.minimum(known, np.arange(count) - target.offsets[line] + 1)
        back = np.arange(1, HISTORY + 1)
        starts = answers[:, None] - back
        history = np.stack([starts, starts + (back <= known[:, None])], axis=2)
        slots = np.concatenate([source_slots(source.offsets)[centres], history], axis=1)

        corrected = (network.priors[sample] - np.log(self._chances[sample])).astype(np.float32)
        sample_priors: Floats = np.where(target.words[:, None] == sample, np.float32(-np.inf), corrected)
        masks = (mask[random.integers(MASK_ROWS) :][:count] for mask in self._masks)
        return Examples(rows, slots, answers, network.priors[target.words], sample_priors, *masks)

    def _sample(self) -> Longs:
        """Systematic sampling: each word is in it once at most, with exactly its chance."""
        return np.searchsorted(self._cumulative, np.arange(self._random.random(), self._cumulative[-1]), "right")


def _chances(weights: Doubles) -> Doubles:
    """In proportion to the weights but at most 1, and summing to SAMPLE if there are so many words."""
    descending = np.sort(weights[weights > 0])[::-1]
    if len(descending) <= SAMPLE:
        return (weights > 0).astype(np.float64)
    scales = (SAMPLE - np.arange(SAMPLE)) / np.cumsum(descending[::-1])[::-1][:SAMPLE]  # if so many are certain
    return np.minimum(1, weights * scales[np.argmax(scales * descending[:SAMPLE] <= 1)])
