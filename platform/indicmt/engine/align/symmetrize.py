"""Merging the two directional alignments into one (Koehn et al. 2003), with the same result as Moses."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Mask, offsets_of, owners
from indicmt.engine.jit import inner, kernel
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences

# Steps in (target, source) position. The result depends on their order.
NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


class Grid(NamedTuple):
    """The links chosen so far in one sentence pair."""

    linked: Mask  # (target position, source position)
    source_covered: Mask
    target_covered: Mask


def grow_diag_final_and(source: Sentences, target: Sentences, source_links: Ints, target_links: Ints) -> Sentences:
    """Each sentence's ascending links, coded as `target position * LINK_BASE + source position`.

    `source_links` gives each source token the position of its target token, or -1; `target_links` is the reverse.
    """
    links = Sentences(np.empty(len(source_links) + len(target_links), np.int32), np.zeros(source.size + 1, np.int64))
    grid = Grid(np.zeros((LINK_BASE, LINK_BASE), np.bool_), *np.zeros((2, LINK_BASE), np.bool_))
    _symmetrize(Sentences(source_links, source.offsets), Sentences(target_links, target.offsets), grid, links)
    return Sentences(links.words[: links.offsets[-1]].copy(), links.offsets)


def intersect(source: Sentences, target: Sentences, source_links: Ints, target_links: Ints) -> Sentences:
    """Likewise, but only the links that both directions have."""
    sentence = owners(target.offsets)
    position = np.arange(len(target_links)) - target.offsets[sentence]
    agreed = (target_links >= 0) & (source_links[source.offsets[sentence] + np.maximum(target_links, 0)] == position)
    links = (position * LINK_BASE + target_links)[agreed].astype(np.int32)
    return Sentences(links, offsets_of(np.bincount(sentence[agreed], minlength=target.size)))


@kernel
def _symmetrize(source_links: Sentences, target_links: Sentences, grid: Grid, links: Sentences) -> None:
    count = 0
    for sentence in range(len(links.offsets) - 1):
        target_of = source_links.words[source_links.offsets[sentence] : source_links.offsets[sentence + 1]]
        source_of = target_links.words[target_links.offsets[sentence] : target_links.offsets[sentence + 1]]
        _intersect(grid, target_of, source_of)
        while _grow(grid, target_of, source_of):
            pass
        _link_uncovered(grid, target_of, source_of)
        for t in range(len(source_of)):
            for s in range(len(target_of)):
                if grid.linked[t, s]:
                    links.words[count] = t * LINK_BASE + s
                    count += 1
                    grid.linked[t, s] = grid.target_covered[t] = grid.source_covered[s] = False
        links.offsets[sentence + 1] = count


@inner
def _link(grid: Grid, t: int, s: int) -> None:
    grid.linked[t, s] = grid.target_covered[t] = grid.source_covered[s] = True


@inner
def _intersect(grid: Grid, target_of: Ints, source_of: Ints) -> None:
    for t, s in enumerate(source_of):
        if s >= 0 and target_of[s] == t:
            _link(grid, t, s)


@inner
def _grow(grid: Grid, target_of: Ints, source_of: Ints) -> bool:
    """One sweep that adds either direction's links where they touch a chosen link and cover a new word."""
    grown = False
    for row in range(len(source_of)):
        for column in range(len(target_of)):
            if not grid.linked[row, column]:
                continue
            for down, right in NEIGHBOURS:
                t, s = row + down, column + right
                inside = 0 <= t < len(source_of) and 0 <= s < len(target_of)
                proposed = inside and (source_of[t] == s or target_of[s] == t)
                if proposed and not (grid.target_covered[t] and grid.source_covered[s]):
                    _link(grid, t, s)
                    grown = True
    return grown


@inner
def _link_uncovered(grid: Grid, target_of: Ints, source_of: Ints) -> None:
    """Add either direction's links between two words that have none, the target's first."""
    for t, s in enumerate(source_of):
        if s >= 0 and not (grid.target_covered[t] or grid.source_covered[s]):
            _link(grid, t, s)
    for s, t in enumerate(target_of):
        if t >= 0 and not (grid.target_covered[t] or grid.source_covered[s]):
            _link(grid, t, s)
