"""Labelling the arcs of finished trees, from left to right.

Roles: d is the dependent, h its head, g the head's head, and k each in turn of the other dependents of d or of h.
`l` and `r` are a word's first and last dependents, and `p` and `n` its neighbours.
A `tail` is the run of words that follow a word and hang from it, such as Hindi's postpositions and auxiliaries.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.sentences import Sentences
from indicmt.syntax.beam import MAX_WORDS
from indicmt.syntax.learner import Learner, best_class, score, tick, update
from indicmt.syntax.parser_templates import FORM, MAX_ATOMS, Templates, bucket, compile_templates, fill_atoms, fill_rows
from indicmt.syntax.transitions import NOWHERE
from indicmt.syntax.treebank import NO_HEAD

ROOT = 0  # the class of a root's label, which no other word is given
_TAIL = 3  # words
_ARC = compile_templates(
    """
    d.form+side d.tag+side h.form+side h.tag+side d.tag+h.tag+side d.upos+h.upos+distance d.form+h.upos+side
    d.upos+h.form+side d.form+h.form d.suffix+d.tag+side h.suffix+h.tag+d.upos+side d.tag+distance
    d.upos+h.upos+g.upos+side hlabel+d.upos+side g.form+d.upos+side dp.tag+d.tag+dn.tag+side dp.form+d.upos+side
    dn.form+d.upos+side hp.form+d.upos+side hn.form+d.upos+side dl.form+h.form dl.form+d.form
    dl.tag+dr.tag+d.upos+side dtail+d.upos+h.upos dtail+d.form dtail+h.form dtail+d.upos+htail+h.suffix
    dtail+hp.form+h.form dtail+distance+h.tag htail+d.upos+side dr.form+h.form
    """,
    "d h g dl dr dp dn hp hn",
    "side distance hlabel dtail htail",
)
_KIN_ATOMS = "d h k", "side where klabel dtail ktail"
_CHILD = compile_templates(
    "k.form+where+d.upos+h.upos k.tag+klabel+d.upos+side k.form+h.form ktail+k.upos+d.upos+side", *_KIN_ATOMS, first=100
)
_SIBLING = compile_templates(
    "k.form+where+d.upos+side k.tag+where+d.tag+side klabel+where+d.upos+dtail ktail+k.upos+where+dtail",
    *_KIN_ATOMS,
    first=200,
)


class Labeller(NamedTuple):
    """One thread's work space."""

    weights: Floats  # [row, label]
    arc: Templates
    child: Templates
    sibling: Templates
    first: Ints  # each word's first dependent
    following: Ints  # the next dependent of each word's head
    tails: Longs
    atoms: Longs
    rows: Ints
    scores: Floats

    @staticmethod
    def of(weights: Floats) -> "Labeller":
        links = np.zeros(MAX_WORDS, np.int32), np.zeros(MAX_WORDS, np.int32), np.zeros(MAX_WORDS, np.int64)
        rows = np.zeros(len(_ARC) + MAX_WORDS * max(len(_CHILD), len(_SIBLING)), np.int32)
        scores = np.zeros(weights.shape[1], np.float32)
        return Labeller(weights, _ARC, _CHILD, _SIBLING, *links, np.zeros(MAX_ATOMS, np.int64), rows, scores)


@inner
def _survey(space: Labeller, words: Ints, heads: Ints) -> None:
    """List each word's dependents, and hash its tail."""
    for word in range(len(heads)):
        space.first[word], space.tails[word] = NOWHERE, 0
        for later in range(word + 1, min(word + 1 + _TAIL, len(heads))):
            if not word <= heads[later] < later:
                break
            space.tails[word] = mix(space.tails[word], words[later, FORM])
    for word in range(len(heads) - 1, -1, -1):
        if heads[word] != NO_HEAD:
            space.following[word], space.first[heads[word]] = space.first[heads[word]], word


@inner
def _score_arc(space: Labeller, words: Ints, heads: Ints, labels: Ints, word: int) -> int:
    """Score each label for a word, given the labels of those before it. Returns the number of features."""
    head, count, last = widen(heads[word]), len(space.arc), NOWHERE
    side, tail = widen(head < word), space.tails[word]
    for parent, templates in ((word, space.child), (head, space.sibling)):
        kin = widen(space.first[parent])
        while kin != NOWHERE:
            if kin != word:
                where, label = 2 * (kin < word) + (kin < head), widen(labels[kin]) if kin < word else ROOT
                fill_atoms(words, (word, head, kin), (side, where, label, tail, space.tails[kin]), space.atoms)
                fill_rows(space.weights, templates, space.atoms, space.rows[count:])
                count += len(templates)
            last = kin if parent == word else last
            kin = widen(space.following[kin])
    roles = (word, head, widen(heads[head]), widen(space.first[word]), last, word - 1, word + 1, head - 1, head + 1)
    distance, label = 2 * bucket(abs(head - word)) + side, widen(labels[head]) if side else ROOT
    fill_atoms(words, roles, (side, distance, label, tail, space.tails[head]), space.atoms)
    fill_rows(space.weights, space.arc, space.atoms, space.rows)
    score(space.weights, space.rows[:count], space.scores)
    return count


@kernel
def find_labels(space: Labeller, words: Ints, trees: Sentences, labels: Ints) -> None:
    """Fill in `labels`, which start as ROOT. `words` is [word, attribute]."""
    for sentence in range(len(trees.offsets) - 1):
        start, end = trees.offsets[sentence], trees.offsets[sentence + 1]
        if end - start <= MAX_WORDS:
            _survey(space, words[start:end], trees.words[start:end])
            for word in range(start, end):
                if trees.words[word] != NO_HEAD:
                    _score_arc(space, words[start:end], trees.words[start:end], labels[start:end], word - start)
                    labels[word] = best_class(space.scores, ROOT)


@kernel
def learn_labels(learner: Learner, space: Labeller, words: Ints, trees: Sentences, right: Ints, order: Longs) -> None:
    """Train on the trees that `order` names, of up to MAX_WORDS words. The labeller has the learner's weights."""
    for sentence in order:
        start, end = trees.offsets[sentence], trees.offsets[sentence + 1]
        _survey(space, words[start:end], trees.words[start:end])
        for word in range(start, end):
            if right[word] != ROOT:
                count = _score_arc(space, words[start:end], trees.words[start:end], right[start:end], word - start)
                update(learner, space.rows[:count], space.scores, right[word], best_class(space.scores, right[word]))
                tick(learner)
