"""Where the chart search spends its pops, by an inside-outside pass in which rules are scored without their context.

A match's margin is how far the best derivation through it falls short of the best of all. Only the matches with the
least margins are searched, and a cell gets more pops the less its own margin is.
"""

import numpy as np

from indicmt.engine.jit import inner
from indicmt.engine.search.chart_space import ChartSpace
from indicmt.engine.search.matching import is_whole, next_gap
from indicmt.engine.search.queue import bucket_for
from indicmt.engine.search.space import BUCKETS, NONE, Task

UNDERIVABLE = BUCKETS  # the margin of a match that is in no derivation
DECAY = 3  # the best cell gets e**DECAY times the pops of the worst that is searched


@inner
def share_pops(space: ChartSpace, task: Task, sentence: int, budget: int) -> int:
    """Share `budget` pops among the cells. Return the widest margin that keeps to about as many matches."""
    offset = task.sentences[sentence]
    words = task.sentences[sentence + 1] - offset
    _inside(space, task, sentence, offset, words)
    _outside(space, task, sentence, offset, words)
    widest, kept = 0, space.histogram[0]
    while widest + 1 < BUCKETS and kept + space.histogram[widest + 1] <= budget:
        widest += 1
        kept += space.histogram[widest]
    total = 0.0
    for end in range(1, words + 1):
        for length in range(1, space.cells.shape[1]):
            cell = space.cells[end, length]
            margin = _margin(task, cell.inside + cell.outside)
            cell.pops = np.exp(-DECAY * margin / (widest + 1)) if margin <= widest else 0
            total += cell.pops
    for end in range(1, words + 1):
        for length in range(1, space.cells.shape[1]):
            space.cells[end, length].pops *= budget / total
    return widest


@inner
def may_glue(task: Task, start: int, length: int) -> bool:
    """The marks of a zone are glued one by one, or with all of it."""
    return length == 1 or is_whole(task.zones, start, length)


@inner
def _margin(task: Task, score: float) -> int:
    return bucket_for(task.beam, -score) if score > -np.inf else UNDERIVABLE


@inner
def _inside(space: ChartSpace, task: Task, sentence: int, offset: int, words: int) -> None:
    cells, glue = space.cells, task.menu.best[len(task.menu.best) - 1]
    index, last = task.first_span[sentence], task.first_span[sentence + 1]
    cells[0, 0].inside = cells[0, 0].outside = 0
    for end in range(1, words + 1):
        for length in range(cells.shape[1]):
            cells[end, length].inside = cells[end, length].outside = -np.inf
            cells[end, length].row = NONE
        while index < last and task.spans[index].start + task.spans[index].length == offset + end:
            cell = cells[end, task.spans[index].length]
            cell.inside = max(cell.inside, _best_filling(space, task, index, offset))
            index += 1
        for length in range(1, min(end + 1, cells.shape[1])):
            if may_glue(task, offset + end - length, length):
                joined = cells[end - length, 0].inside + glue + cells[end, length].inside
                cells[end, 0].inside = max(cells[end, 0].inside, joined)


@inner
def _outside(space: ChartSpace, task: Task, sentence: int, offset: int, words: int) -> None:
    cells, glue = space.cells, task.menu.best[len(task.menu.best) - 1]
    first, index = task.first_span[sentence], task.first_span[sentence + 1] - 1
    for margin in range(len(space.histogram)):
        space.histogram[margin] = 0
    cells[words, 0].outside = -cells[words, 0].inside  # so that the best derivation scores zero
    for end in range(words, 0, -1):
        for length in range(1, min(end + 1, cells.shape[1])):
            if may_glue(task, offset + end - length, length):
                left, right, around = cells[end - length, 0], cells[end, length], cells[end, 0].outside + glue
                left.outside = max(left.outside, around + right.inside)
                right.outside = max(right.outside, around + left.inside)
        while index >= first and task.spans[index].start + task.spans[index].length == offset + end:
            match = task.spans[index]
            through, gaps = cells[end, match.length].outside + _best_filling(space, task, index, offset), match.gaps
            margin = _margin(task, through)
            while gaps and margin != UNDERIVABLE:
                stop, length, gaps = next_gap(gaps)
                part = cells[match.start - offset + stop, length]
                part.outside = max(part.outside, through - part.inside)
            space.margins[index - first] = margin
            space.histogram[margin] += 1
            index -= 1


@inner
def _best_filling(space: ChartSpace, task: Task, index: int, offset: int) -> float:
    match = task.spans[index]
    score, gaps = 0.0 + task.menu.best[match.choices], match.gaps
    while gaps:
        stop, length, gaps = next_gap(gaps)
        score += space.cells[match.start - offset + stop, length].inside
    return score
