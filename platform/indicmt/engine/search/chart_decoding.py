"""Chart decoding (Chiang 2007), line by line: spans from short to long, and glue from left to right."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Longs, offsets_of
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.lm.automaton import LanguageModel, begin_state
from indicmt.engine.search.chart_cube import POPS_PER_ROW, add_corner, fill_cell, model_of
from indicmt.engine.search.chart_space import ChartSpace
from indicmt.engine.search.contexts import COUNT, OPEN, RIGHT, context_size
from indicmt.engine.search.kbest import Paths, extract_paths
from indicmt.engine.search.matching import is_whole
from indicmt.engine.search.space import NONE, START, Task

GLUE_POPS_PER_POP = 5  # the pop limit is that of glue, and a span that a rule covers gets a share of it
MAX_HYPOTHESES = 1 << 22  # of one line, whose pop limit is lowered to fit. Its cells still get one each.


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
    line_words, line_cells = (np.diff(offsets_of(each)[lines - lines[0]]) for each in (words, counts))
    fitting = MAX_HYPOTHESES // (line_words + line_cells // GLUE_POPS_PER_POP + 1)
    pops = np.clip(fitting, 1, task.beam.pop_limit)
    share = -(-pops // GLUE_POPS_PER_POP)
    row_limit, row_share = (np.repeat(-(-each // POPS_PER_ROW), np.diff(lines)) for each in (pops, share))
    longest = int(spans["length"].max(initial=0))
    space = ChartSpace.allocate(
        hypotheses=int((line_words * pops + line_cells * share).max(initial=0)),
        rows=int((words * row_limit + counts * row_share).max(initial=0)),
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
    span, last_span = task.first_span[sentence], task.first_span[sentence + 1]
    _begin_sentence(space, task, before)
    for end in range(1, words + 1):
        for length in range(space.cells.shape[1]):
            space.cells[end, length] = NONE
        length = 1
        while length:
            space.used[0].cells = NONE
            if span < last_span and task.spans[span].start + task.spans[span].length == offset + end:
                length, start = widen(task.spans[span].length), task.spans[span].start
                while span < last_span and task.spans[span].start == start and task.spans[span].length == length:
                    _add_match(space, task, span, end - length)
                    span += 1
            else:
                length = 0
                _add_glue(space, task, offset, end)
            limit = -(-pops // GLUE_POPS_PER_POP) if length else pops
            space.cells[end, length] = fill_cell(space, task, limit, length == 0 and end == words)
    return widen(space.rows[space.cells[words, 0]].hypothesis)


@inner
def _begin_sentence(space: ChartSpace, task: Task, before: int) -> None:
    space.used[0].rows = space.cells[0, 0] = 1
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
        length = gaps >> 8 & 0xFF
        row = space.cells[start + (gaps & 0xFF) + length, length]
        if row == NONE:
            return
        space.parts[space.used[0].cells + 1, arity] = row
        gaps, arity = gaps >> 16 & 0xFFFFFFFFFFFF, arity + 1
    add_corner(space, task, span, widen(task.spans[span].choices), arity)


@inner
def _add_glue(space: ChartSpace, task: Task, offset: int, end: int) -> None:
    """All the words up to `end`, as those before some span and that span, whose match stands for the glue's own."""
    for length in range(1, min(end + 1, space.cells.shape[1])):
        left, right = space.cells[end - length, 0], space.cells[end, length]
        if left != NONE and right != NONE and (length == 1 or is_whole(task.zones, offset + end - length, length)):
            parts = space.parts[space.used[0].cells + 1]
            parts[0], parts[1] = left, right
            span = widen(space.hypotheses[space.rows[right].hypothesis].span)
            add_corner(space, task, span, len(task.menu.first) - 2, 2)
