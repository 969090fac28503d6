"""Language models beside the first: of other text, or of the words' tags, stems or classes.

An option's score out of context is one of its features, so that it counts in the table limit and the future cost.
The search adds what the context changes, but only to the hypotheses that it makes: these models do not steer the queue.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, Longs, Records, offsets_of
from indicmt.engine.lm.automaton import SLOT, LanguageModel
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.search.weighing import WORD, score_in_isolation
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import UNKNOWN


class FurtherModel(NamedTuple):
    model: LanguageModel
    view: Ints | None = None  # each target word's id in this model, if it differs
    stranger: int = UNKNOWN  # that of any word beyond the view

    def seen(self, text: Sentences) -> Sentences:
        """Target words as this model knows them."""
        if self.view is None:
            return text
        words = np.append(self.view, np.int32(self.stranger)).take(text.words, mode="clip")
        return text._replace(words=np.where(text.words < GAP, words, text.words))


class Further(NamedTuple):
    """The models in one array, so that kernels have the same types for any number of them."""

    slots: Records
    first_slot: Longs
    words: Records  # (models, words of all options) WORD
    weights: Doubles


def join_slots(models: Sequence[FurtherModel]) -> tuple[Records, Longs]:
    """`Further.slots` and `first_slot`. Two models or more are copied, so keep the result."""
    slots = [further.model.slots for further in models]
    joined = slots[0] if len(slots) == 1 else np.concatenate([np.zeros(0, SLOT), *slots])
    return joined, offsets_of(np.array(list(map(len, slots)), np.int64))


def score_further(models: Sequence[FurtherModel], phrases: Sentences, logprobs: np.ndarray) -> Records:
    """Fill `logprobs` (phrases, models) with the scores out of context, and return `Further.words`."""
    words = np.empty((len(models), len(phrases.words)), WORD)
    for number, further in enumerate(models):
        words[number], logprobs[:, number] = score_in_isolation(further.model, further.seen(phrases))
    return words


def respell(words: Ints, spelling: Ints | None) -> Ints:
    """Target ids as words, by which k-best lists tell translations apart. Ids beyond `spelling` stay."""
    return words if spelling is None else np.where(words < len(spelling), spelling.take(words, mode="clip"), words)
