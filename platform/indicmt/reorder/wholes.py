"""What stays whole or in place whatever the parse: enclosures, joined words, and marks at edges.

These form a tree of their own, of units. An opening mark heads what it encloses, and a joiner and the word after it
hang from the unit before. Within a unit nothing crosses a wall, such as a colon or a lone bracket.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import regex

from indicmt.engine.arrays import Longs, Mask, owners
from indicmt.normalize.enclosures import enclosures
from indicmt.normalize.tokenizer import written
from indicmt.reorder.trees import depths_of, fold_up, having, linearize
from indicmt.syntax.treebank import NO_HEAD, Forest

_IS_BRACKET = regex.compile(r'[()\[\]{}"“”]|(?!<number>|<literal>)</?[\w:.\-]+(?:\s.*)?/?>').fullmatch
_SINGLE_QUOTES = frozenset("'‘’")
_NOT_PLURALS = frozenset({"as", "is", "was", "has", "his", "its", "this", "says", "means"})
_IS_PUNCTUATION = regex.compile(r"[[\p{P}|]--[%‰#@&]]+", regex.V1).fullmatch


def keep_whole(forest: Forest, heads: Longs, places: Longs) -> Longs:
    """The new `places` of the words, mended. A unit gathers where its word nearest the root has gone."""
    size = len(places)
    parents, walls = _units(forest)
    anchors = fold_up(np.minimum, parents, depths_of(heads) * size + places) % max(size, 1)
    # A sentence's outermost units hang from a node of their own, put after the words.
    sentence_of, tops = owners(forest.heads.offsets), np.full(forest.heads.size, NO_HEAD)
    parents = np.where(parents == NO_HEAD, size + sentence_of, parents)
    siblings = np.argsort(parents, kind="stable")
    rooms = np.empty_like(places)
    rooms[siblings] = 2 * np.cumsum(walls[siblings]) - walls[siblings]
    return linearize(np.r_[parents, tops], np.r_[rooms * size + anchors, tops])[:size] - sentence_of - 1


def joiners_of(forest: Forest) -> Mask:
    """The marks, such as @-@, that bind the words on both sides."""
    return having(forest.forms, lambda form: written(form) != form)


def _units(forest: Forest) -> tuple[Longs, Mask]:
    """The unit that each word belongs to, named by its first word; and the words that are walls."""
    is_bracket = having(forest.forms, _IS_BRACKET)
    parents = np.full(len(is_bracket), NO_HEAD)
    pairs = _pairs(forest, is_bracket)
    for opening, closing in reversed(pairs.tolist()):  # the outer first
        parents[opening + 1 : closing + 1] = opening
    openings, closings = pairs.T
    walls = is_bracket | having(forest.forms, ":".__eq__) | _edge_punctuation(forest, is_bracket, pairs)
    walls[openings], walls[closings] = False, True
    is_last = np.isin(closings + 1, forest.heads.offsets)
    walls[openings[is_last & walls[closings - 1]]] = True  # it holds the final punctuation

    joiners = np.flatnonzero(joiners_of(forest))
    joiners = joiners[~np.isin(joiners, np.r_[forest.heads.offsets, openings + 1])]
    joiners = joiners[~np.isin(joiners + 1, np.r_[forest.heads.offsets, closings])]
    joiners = joiners[~(walls[joiners + 1] | walls[joiners - 1] & ~np.isin(joiners - 1, closings))]
    starts = np.arange(len(parents))
    starts[closings] = openings
    parents[joiners], parents[joiners + 1] = starts[joiners - 1], joiners
    walls[joiners] = True
    return parents, walls


def _pairs(forest: Forest, is_bracket: Mask) -> Longs:
    """The places of each opening mark and its closing mark, (pairs, 2), in the order in which they close."""
    names, ids = forest.forms
    places = np.flatnonzero(is_bracket | having(forest.forms, _SINGLE_QUOTES.__contains__))
    starts = set(forest.heads.offsets.tolist())
    marks = [("" if place in starts else names[ids[place - 1]], names[ids[place]]) for place in places.tolist()]
    cuts = np.unique(np.searchsorted(places, forest.heads.offsets)).tolist()
    pairs = [
        (start + opening, start + closing)
        for start, end in pairwise(cuts)
        for opening, closing in enclosures(list(_plain(marks[start:end])))
    ]
    return places[np.array(pairs, np.int64).reshape(-1, 2)]


def _plain(marks: list[tuple[str, str]]) -> Iterator[str]:
    """Marks, each with the word before it, as `enclosures` knows them. After -s, a single quote opens nothing."""
    is_open = False
    for before, mark in marks:
        if mark in _SINGLE_QUOTES:
            is_open = not is_open and (not before.endswith("s") or before in _NOT_PLURALS)
            yield "<single>" if is_open else "</single>"
        else:
            yield '"' if mark in "“”" else mark


def _edge_punctuation(forest: Forest, is_bracket: Mask, pairs: Longs) -> Mask:
    """The runs of punctuation that begin or end a sentence or an enclosure."""
    is_loose = np.append(is_bracket | having(forest.forms, _IS_PUNCTUATION), False)  # past either end of the batch
    is_loose[pairs] = False
    found = np.zeros_like(is_loose)
    offsets = forest.heads.offsets
    for step, edges in ((1, np.r_[offsets[:-1], pairs[:, 0] + 1]), (-1, np.r_[offsets[1:], pairs[:, 1]] - 1)):
        while len(edges := edges[is_loose[edges] & ~found[edges]]):
            found[edges] = True
            edges = edges + step
    return found[:-1]
