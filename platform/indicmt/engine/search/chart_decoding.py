"""Chart decoding (Chiang 2007), line by line: spans from short to long, and glue from left to right."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Longs, offsets_of
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.lm.automaton import LanguageModel, begin_state
from indicmt.engine.search.chart_cube import add_corner, fill_cell, model_of
from indicmt.engine.search.chart_space import ChartSpace
from indicmt.engine.search.contexts import COUNT, OPEN, RIGHT, context_size
from indicmt.engine.search.kbest import Paths, extract_paths
from indicmt.engine.search.margins import may_glue, share_pops
from indicmt.engine.search.matching import next_gap
from indicmt.engine.search.space import NONE, START, Task

MAX_POPS = 1 << 22  # a line's words times its pop limit, which is lowered to fit


def search_charts(
    models: Sequence[LanguageModel], task: Task, paths: Paths, lines: Longs, budgets: Longs, first_path: Longs
) -> None:
    """As `stack_decoding.search_lines`, in a space of its own. `models` are all the task's language models."""
    sentences = slice(lines[0], lines[-1] + 1)
    first_span, words = task.first_span[sentences], np.diff(task.sentences[sentences])
    spans = task.spans[first_span[0] : first_span[-1]]
    new_cell = np.diff(spans["start"], prepend=-1, append=-1) | np.diff(spans["length"], prepend=-1, append=-1)
    cells = np.flatnonzero(new_cell)
    counts = np.diff(np.searchsorted(cells, first_span - first_span[0]))
    pops = np.clip(MAX_POPS // np.maximum(np.diff(task.sentences[lines]), 1), 1, task.beam.pop_limit)
    # Cells share a pop limit for each word, and each rounds its share up. Glue takes half as much again.
    made = words * (np.repeat(pops, np.diff(lines)) * 3 // 2 + 2) + counts
    longest = int(spans["length"].max(initial=0))
    space = ChartSpace.allocate(
        hypotheses=int(np.diff(offsets_of(made)[lines - lines[0]]).max(initial=0)),
        rows=int(made.max(initial=0)),
        matches=int(np.diff(first_span).max(initial=0)),
        corners=int(np.diff(cells).max(initial=longest)),
        pops=task.beam.pop_limit,
        words=int(words.max(initial=0)),
        span=longest,
        models=len(models),
        context=max(map(context_size, models)),
    )
    _search_lines(space, task, paths, lines, pops, budgets, first_path)


@kernel
def _search_lines(
    space: ChartSpace, task: Task, paths: Paths, lines: Longs, pops: Longs, budgets: Longs, first_path: Longs
) -> None:
    for line in range(len(budgets)):
        space.hypotheses[START].score, space.hypotheses[START].rival = 0.0, NONE
        space.used[0].hypotheses = START + 1
        goal = START
        for sentence in range(lines[line], lines[line + 1]):
            goal = _search_sentence(space, task, sentence, goal, pops[line])
        first_path[line + 1] = extract_paths(
            paths, space.hypotheses, space.tails, task, goal, budgets[line], first_path[line]
        )


@inner
def _search_sentence(space: ChartSpace, task: Task, sentence: int, before: int, pops: int) -> int:
    """Return the hypothesis that glues the whole sentence to `before`."""
    offset = task.sentences[sentence]
    words = task.sentences[sentence + 1] - offset
    first = span = task.first_span[sentence]
    last_span = task.first_span[sentence + 1]
    _begin_sentence(space, task, before)
    widest = share_pops(space, task, sentence, words * pops)
    for end in range(1, words + 1):
        length = 1
        while length:  # the cells that end here, and last that of glue
            space.used[0].cells = NONE
            if span < last_span and task.spans[span].start + task.spans[span].length == offset + end:
                length, start = widen(task.spans[span].length), task.spans[span].start
                while span < last_span and task.spans[span].start == start and task.spans[span].length == length:
                    if space.margins[span - first] <= widest:
                        _add_match(space, task, span, end - length)
                    span += 1
            else:
                length = 0
                _add_glue(space, task, offset, end)
            limit = min(pops, 1 + widen(space.cells[end, length].pops)) if length else (pops + 1) // 2
            space.cells[end, length].row = fill_cell(space, task, limit, length == 0 and end == words)
    return widen(space.rows[space.cells[words, 0].row].hypothesis)


@inner
def _begin_sentence(space: ChartSpace, task: Task, before: int) -> None:
    space.used[0].rows = space.cells[0, 0].row = 1
    row = space.rows[1]
    row.score, row.hypothesis, row.last = space.hypotheses[before].score, before, True
    for number in range(len(space.contexts)):
        context = space.contexts[number, 1]
        context[RIGHT], context[OPEN], context[COUNT] = begin_state(model_of(task, number)), False, 0


@inner
def _add_match(space: ChartSpace, task: Task, span: int, start: int) -> None:
    """If each of its gaps has a translation."""
    gaps, arity = task.spans[span].gaps, 0
    while gaps:
        stop, length, gaps = next_gap(gaps)
        row = space.cells[start + stop, length].row
        if row == NONE:
            return
        space.parts[space.used[0].cells + 1, arity] = row
        arity += 1
    add_corner(space, task, span, widen(task.spans[span].choices), arity)


@inner
def _add_glue(space: ChartSpace, task: Task, offset: int, end: int) -> None:
    """All the words up to `end`, as those before some span and that span, whose match stands for the glue's own."""
    for length in range(1, min(end + 1, space.cells.shape[1])):
        left, right = space.cells[end - length, 0].row, space.cells[end, length].row
        if left != NONE and right != NONE and may_glue(task, offset + end - length, length):
            parts = space.parts[space.used[0].cells + 1]
            parts[0], parts[1] = left, right
            span = widen(space.hypotheses[space.rows[right].hypothesis].span)
            add_corner(space, task, span, len(task.menu.first) - 2, 2)
