"""Whether a system has the neural joint model, and how long it is trained."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge


@dataclass(frozen=True)
class NeuralSettings:
    joint: bool = False  # train the joint model, and search with it
    epochs: Annotated[int, Ge(1)] = 8  # passes over the corpus
    max_words: Annotated[int, Ge(1)] = 3_000_000  # target words seen in all passes, which bounds the time
