"""Labels that are as narrow as the corpus can bear: each is a path of attributes, from the broadest down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicmt.engine.arrays import Index, Ints, Longs
from indicmt.engine.numbering import group, pair_keys
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, ROOT, Trie
from indicmt.syntax.treebank import Column

OTHER = 0  # stands for the values that are too rare at their place in a path


@dataclass(frozen=True)
class LabelPaths:
    """A label is a node of `trie`, whose symbols index `names`. A path starts with the name of its kind."""

    names: list[str]
    trie: Trie

    @staticmethod
    def learn(kinds: Mapping[str, tuple[Sequence[Column], int]]) -> "LabelPaths":
        """From each kind's attributes of some items, and the number of items that a path of that kind needs."""
        numbers = {"": OTHER}
        paths = []
        for kind, (columns, least) in kinds.items():
            nodes = np.zeros(len(columns[0].ids), np.int64)  # of the items, by their paths so far
            paths.append([numbers.setdefault(kind, len(numbers))])
            known = {0: paths[-1]}
            for column in columns:
                names = Column.of(["", *column.names])
                values = names.ids[1:][column.ids]
                values[_shared_by(pair_keys(nodes, values)) < least] = OTHER
                alike = group(pair_keys(nodes, values))
                known = {
                    number: [*known[nodes[item]], numbers.setdefault(names.names[values[item]], len(numbers))]
                    for number, item in enumerate(alike.firsts().tolist())
                    if alike.offsets[number + 1] - alike.offsets[number] >= least
                }
                paths += known.values()
                nodes = alike.numbers().astype(np.int64)
        return LabelPaths(list(numbers), Trie.build(Sentences.from_lists(paths))[0])

    def find(self, kind: str, columns: Sequence[Column]) -> Ints:
        """Each item's narrowest label."""
        labels = np.full(len(columns[0].ids), self.broadest(kind), np.int32)
        going = np.arange(len(labels))
        for column in columns:
            values = np.array([self._numbers.get(name, OTHER) for name in column.names], np.int32)[column.ids[going]]
            narrower = self.trie.children(labels[going], values)
            rare = narrower == ABSENT
            narrower[rare] = self.trie.children(labels[going[rare]], np.array([OTHER]))
            going = going[narrower != ABSENT]
            labels[going] = narrower[narrower != ABSENT]
        return labels

    def broadest(self, kind: str) -> int:
        return int(self.trie.children(np.array([ROOT]), np.array([self._numbers[kind]]))[0])

    def findable(self, kind: str) -> Index:
        """All that `find` can give, ascending."""
        labels = np.arange(self.trie.size)
        marks = (labels == self.broadest(kind)).astype(np.int64)
        return labels[(self.trie.path_sums(marks) > 0) & (self.trie.children(labels, np.array([OTHER])) == ABSENT)]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}


def _shared_by(keys: Longs) -> Longs:
    alike = group(keys)
    return np.diff(alike.offsets)[alike.numbers()]
