"""Annotated sentences, as files hold them and as the models take them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Index, Ints, offsets_of
from indicmt.engine.sentences import Sentences

NO_HEAD = -1  # of a root
BLANK = "_"  # a tag or label that is not given


@dataclass
class Sentence:
    """One entry in each list for every word. Heads are places in the sentence, from 0."""

    forms: list[str]
    upos: list[str]  # the universal tag
    xpos: list[str]  # the tagset's own
    heads: list[int]
    labels: list[str]
    comments: list[str] = field(default_factory=list)

    @staticmethod
    def of(forms: Sequence[str]) -> "Sentence":
        blank = [BLANK] * len(forms)
        return Sentence(list(forms), blank, blank.copy(), [NO_HEAD] * len(forms), blank.copy())


class Column(NamedTuple):
    """A string for every word of a batch: word i has `names[ids[i]]`. Names need be neither distinct nor all used."""

    names: Sequence[str]
    ids: Ints

    @staticmethod
    def of(strings: Sequence[str]) -> "Column":
        numbers: dict[str, int] = {}
        ids = np.array([numbers.setdefault(string, len(numbers)) for string in strings], np.int32)
        return Column(list(numbers), ids)

    def strings(self) -> list[str]:
        return [self.names[number] for number in self.ids.tolist()]


class Forest(NamedTuple):
    """A batch of `Sentence`s with no Python object for a word."""

    forms: Column
    upos: Column
    xpos: Column
    heads: Sentences  # its offsets are the batch's
    labels: Column

    @staticmethod
    def of(sentences: Sequence[Sentence]) -> "Forest":
        def column(name: str) -> Column:
            return Column.of(list(chain.from_iterable(getattr(sentence, name) for sentence in sentences)))

        heads = Sentences.from_lists([sentence.heads for sentence in sentences])
        return Forest(column("forms"), column("upos"), column("xpos"), heads, column("labels"))

    @staticmethod
    def bare(forms: Column, lengths: Index) -> "Forest":
        """Sentences of the given lengths, with no annotation."""
        blank = Column([BLANK], np.zeros_like(forms.ids))
        return Forest(forms, blank, blank, Sentences(np.full_like(forms.ids, NO_HEAD), offsets_of(lengths)), blank)

    def sentences(self) -> list[Sentence]:
        forms, upos, xpos, labels = (column.strings() for column in (self.forms, self.upos, self.xpos, self.labels))
        heads = self.heads.words.tolist()
        spans = (slice(start, end) for start, end in pairwise(self.heads.offsets.tolist()))
        return [Sentence(forms[span], upos[span], xpos[span], heads[span], labels[span]) for span in spans]
