"""The labels of a binarised tree's nodes, by which tree rules match. They come from any tagset and any relations."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Index, Ints
from indicmt.engine.rules.binarized import AFTER, BEFORE, NONE, Nodes
from indicmt.engine.rules.gaps import ANY
from indicmt.engine.rules.ghkm import LabelledSpans
from indicmt.engine.rules.joins import Joins
from indicmt.syntax.label_paths import LabelPaths
from indicmt.syntax.treebank import BLANK, Column, Forest

# The kinds of label. A rule's whole span has a TAG, and its gaps a ROLE or a PARTIAL. A pair has one for each side.
TAG, ROLE = "tag", "role"
DEPENDENT, PARTIAL = ("before", "after"), ("takes before", "takes after")
NODE = "node"  # which every node has
LEAST = 20  # dependents that a label needs
PARTIAL_SHARE = 0.01  # of the words; each partial label multiplies the joins' rules
LENGTHS = (2, 4, 8, 16)  # words at which a dependent counts as longer


class NodeLabels(NamedTuple):
    tag: Ints  # (nodes,) of its head
    role: Ints  # (words,) of a whole subtree
    joins: list[Joins]  # for each side

    def for_rules(self, nodes: Nodes) -> LabelledSpans:
        """A gap for less than a subtree is labelled as in a join, lest its rule fit the wrong binarisation too."""
        as_gap = self.joins[BEFORE].partial.copy()
        as_gap[nodes.complete] = self.role
        growing = np.where(nodes.end < nodes.end[nodes.complete[nodes.head]], self.joins[AFTER].partial, np.int32(ANY))
        return LabelledSpans(nodes.start, nodes.end, self.tag, as_gap, growing)

    def pairs(self, nodes: Nodes, any_node: int) -> tuple[Index, Ints]:
        """Every node with each of its labels."""
        every = np.arange(len(nodes.head))
        found = [(every, self.tag), (every, np.full_like(self.tag, any_node)), (nodes.complete, self.role)]
        for outer, inner, joins in zip(nodes.outer, nodes.inner, self.joins, strict=True):
            dependents, partials = np.unique(outer[outer != NONE]), inner[outer != NONE]
            found += [(nodes.complete[dependents], joins.dependent[dependents]), (partials, joins.partial[partials])]
        rows, labels = map(np.concatenate, zip(*found, strict=True))
        return rows, labels


def learn_labels(forest: Forest, nodes: Nodes) -> LabelPaths:
    attributes, words = _attributes(forest, nodes), len(forest.heads.words)
    kinds = {kind: (attributes[kind], LEAST) for kind in (TAG, ROLE)} | {NODE: ([forest.labels], words + 1)}
    for side, outer in enumerate(nodes.outer):
        dependents = np.unique(outer[outer != NONE])
        kinds[DEPENDENT[side]] = [_take(column, dependents) for column in attributes[DEPENDENT[side]]], LEAST
        kinds[PARTIAL[side]] = attributes[PARTIAL[side]], max(LEAST, int(words * PARTIAL_SHARE))
    return LabelPaths.learn(kinds)


def label_nodes(forest: Forest, nodes: Nodes, paths: LabelPaths) -> NodeLabels:
    found = {kind: paths.find(kind, columns) for kind, columns in _attributes(forest, nodes).items()}
    joins = [
        Joins(found[dependent], found[partial], paths.findable(dependent), paths.findable(partial))
        for dependent, partial in zip(DEPENDENT, PARTIAL, strict=True)
    ]
    return NodeLabels(found[TAG][nodes.head], found[ROLE], joins)


def _attributes(forest: Forest, nodes: Nodes) -> dict[str, list[Column]]:
    """For each kind, of the words; but for PARTIAL, of the nodes."""
    relation, universal, own = forest.labels, forest.upos, forest.xpos
    lacking = np.array([name == BLANK for name in universal.names], np.bool_)[universal.ids]
    tag = Column([*universal.names, *own.names], np.where(lacking, own.ids + len(universal.names), universal.ids))
    start, end = nodes.start[nodes.complete], nodes.end[nodes.complete]
    forms = forest.forms._replace(names=[form.lower() for form in forest.forms.names])
    length = Column([*map(str, LENGTHS), "more"], np.digitize(end - start, LENGTHS).astype(np.int32))
    # The word that faces the head is often the preposition, postposition, conjunction or comma that decides.
    facing = {BEFORE: end - 1, AFTER: start}
    attributes = {TAG: [tag], ROLE: [relation]}
    for side, word in facing.items():
        attributes[DEPENDENT[side]] = [relation, _take(forms, word), length]
        # What a node has taken on the other side says whether this binarisation is a good one.
        opposite = np.append(relation.ids, np.int32(len(relation.names)))[nodes.outer[1 - side]]
        attributes[PARTIAL[side]] = [Column([*relation.names, "nothing"], opposite)]
    return attributes


def _take(column: Column, rows: Index) -> Column:
    return column._replace(ids=column.ids[rows])
