"""Which words of any language change places in translation, as its word alignments teach. It needs no parser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, owners
from indicmt.engine.sentences import Sentences
from indicmt.reorder.swap_network import EDGE, Network, swap_odds, train_network
from indicmt.syntax.treebank import Column

MIN_COUNT = 8  # of a part that gets an embedding; a rarer one would let the network learn its lines by heart
_UNSEEN = EDGE + 1  # the row of all rarer parts


@dataclass(frozen=True)
class SwapModel:
    parts: list[str]  # of words, in the order of their embeddings after _UNSEEN
    network: Network

    @staticmethod
    def learn(words: Column, offsets: Longs, positions: Floats) -> "SwapModel":
        """`offsets` are the sentences'. `positions` has each word's place in the target line, or NaN if it has none."""
        taught = np.unique(owners(offsets)[~np.isnan(positions)])
        places, offsets = Sentences(np.arange(len(positions), dtype=np.int32), offsets).take(taught)
        words, counts = words._replace(ids=words.ids[places]), Counter[str]()
        for word, count in zip(words.names, np.bincount(words.ids).tolist(), strict=False):
            for part in _parts_of(word):
                counts[part] += count
        parts = [part for part, count in counts.items() if count >= MIN_COUNT]
        return SwapModel(parts, train_network(*_encoded(_numbers(parts), words, offsets), positions[places]))

    def odds(self, words: Column, offsets: Longs) -> Floats:
        """As `swap_odds`."""
        return swap_odds(self.network, *_encoded(self._rows, words, offsets))

    def is_sound(self) -> bool:
        return self.network.is_sound(_UNSEEN + 1 + len(self.parts))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return _numbers(self.parts)


def _numbers(parts: Sequence[str]) -> dict[str, int]:
    return {part: row for row, part in enumerate(parts, _UNSEEN + 1)}


def _encoded(numbers: dict[str, int], words: Column, offsets: Longs) -> tuple[Ints, Sentences]:
    """The embedding rows of EDGE and then of each word, and the sentences in those numbers."""
    rows = [[numbers.get(part, _UNSEEN) for part in _parts_of(word)] for word in words.names]
    parts = np.array([[EDGE] * len(_parts_of("")), *rows], np.int32)
    return parts, Sentences(words.ids + np.int32(EDGE + 1), offsets)


def _parts_of(word: str) -> tuple[str, ...]:
    """The word, its beginning, and its endings, which tell its case or tense."""
    return f"={word}", f"<{word[:4]}", *(f"{size}{word[-size:]}" for size in (1, 2, 4))
