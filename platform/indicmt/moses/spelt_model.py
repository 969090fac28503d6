"""A language model with tokens for its ids, by which Moses scores each target word as we do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.search.further import FurtherModel
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import RESERVED, UNKNOWN
from indicmt.moses.arpa import arpa_lines
from indicmt.moses.words import UNKNOWN_VALUE


class SpeltModel(NamedTuple):
    model: LanguageModel
    tokens: list[str]
    column: list[str] | None  # each target id's token, if the model needs a factor of its own

    @staticmethod
    def of(further: FurtherModel, words: Sequence[str]) -> "SpeltModel":
        """`words` has the token of each target id. Any id that stands for no single word is written as a number."""
        size = int(further.model.slots["children"][1]) - 1
        seen = further.seen(Sentences(np.arange(len(words), dtype=np.int32), np.array([0, len(words)]))).words
        ids = np.where(seen < size, seen, UNKNOWN).tolist()
        word_of = dict(zip(ids, words, strict=True)) | dict(enumerate(RESERVED))
        id_of = {word: number for number, word in word_of.items()}
        if further.stranger == UNKNOWN and [id_of.get(word, UNKNOWN) for word in words] == ids:
            return SpeltModel(further.model, [word_of.get(number, f"&id{number};") for number in range(size)], None)
        tokens = [*RESERVED, *map(str, range(len(RESERVED), size))]
        if further.stranger >= len(RESERVED):
            tokens[further.stranger] = UNKNOWN_VALUE
        return SpeltModel(further.model, tokens, [tokens[number] for number in ids])

    @property
    def order(self) -> int:
        """Slots lie breadth first, so the children of a level's first slot begin the next level."""
        order, start, children = 0, 1, self.model.slots["children"]
        while start < len(children) - 1:
            order, start = order + 1, int(children[start])
        return max(order, 2)  # the least that is written

    def lines(self) -> Iterator[str]:
        return arpa_lines(self.model.to_ngrams(), self.tokens)
