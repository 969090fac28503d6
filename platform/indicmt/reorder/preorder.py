"""Reordering parsed sentences by any model of the order of a head's dependents."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
import regex

from indicmt.engine.arrays import Doubles, Index, Ints, Longs, Mask, offsets_of
from indicmt.reorder.trees import linearize
from indicmt.reorder.wholes import keep_whole
from indicmt.syntax.treebank import NO_HEAD, Column, Forest

if TYPE_CHECKING:
    from indicmt.reorder.rewrites import Rewrites

_IS_LATIN = regex.compile(r"(?!<.+>).*\p{Latin}").match  # tags and placeholders are of no language
_IS_FOREIGN = regex.compile(r"\P{Latin}*[\p{L}--\p{Latin}]\P{Latin}*", regex.V1).fullmatch


class Arrangement(NamedTuple):
    """Where each word of a batch goes, taking its subtree along."""

    heads: Longs  # places in the batch: `trees.batch_heads`, except where a word is lifted to an ancestor
    ranks: Doubles  # among the head's dependents, which precede it if negative; ties keep their order


class Order(Protocol):
    def arrange(self, forest: Forest) -> Arrangement: ...


class Reordered(NamedTuple):
    forms: Column
    lengths: Ints  # of each sentence
    origin: Ints  # for each word, its place among the words of the batch that came in
    skipped: int  # sentences left as they were


def reorder(forest: Forest, order: Order, rewrites: "Rewrites | None" = None, *, latin: bool = True) -> Reordered:
    """The sentences in their new order, which without rewrites is a permutation of each."""
    skipped = passes_through(forest, latin=latin)
    origin = np.arange(len(forest.forms.ids))
    if rewrites:
        forest, origin = rewrites.apply(forest, np.repeat(~skipped, forest.heads.lengths))
    words = np.arange(len(origin))
    places = np.where(np.repeat(skipped, forest.heads.lengths), words, new_places(forest, order))
    sources = np.empty_like(words)
    sources[places] = words
    forms = Column(forest.forms.names, forest.forms.ids[sources])
    return Reordered(forms, forest.heads.lengths.astype(np.int32), origin[sources].astype(np.int32), int(skipped.sum()))


def new_places(forest: Forest, order: Order) -> Longs:
    """The place in the batch to which each word goes."""
    heads, ranks = order.arrange(forest)
    return keep_whole(forest, heads, linearize(heads, ranks))


def passes_through(forest: Forest, *, latin: bool = True) -> Mask:
    """The sentences that have no parse, or are mostly in the wrong script: `latin` says if Latin is the right one."""

    def total(values: Index) -> Longs:
        return np.diff(offsets_of(values)[forest.heads.offsets])

    unparsed = (total((forest.heads.words != NO_HEAD).astype(np.int8)) == 0) & (forest.heads.lengths > 1)
    foreignness = np.array(list(map(_foreignness, forest.forms.names)), np.int32) * (1 if latin else -1)
    return unparsed | (total(foreignness[forest.forms.ids]) > 0)


def _foreignness(form: str) -> int:
    """Its words in other scripts, less those in Latin letters. A run of unknown words is one form."""
    return sum(bool(_IS_FOREIGN(word)) - bool(_IS_LATIN(word)) for word in form.split())
