"""Cube pruning (Chiang 2007): fill a stack from the most promising cells of its edges' grids.

Cells wait in the queue by their estimates, and meet the language model only when they are popped.
"""

import numpy as np

from indicmt.engine.jit import inner, widen
from indicmt.engine.lm.automaton import advance, may_follow
from indicmt.engine.search.queue import bucket_for, clear, pop, push
from indicmt.engine.search.space import NONE, Record, Space, Task
from indicmt.engine.search.stack import add_hypothesis, open_stack
from indicmt.engine.vocabulary import END

# A cell's neighbours share a row or a column with it, and so about half of what it gained from its context.
SHARED_GAIN = 0.5


@inner
def fill_stack(space: Space, task: Task, final: bool) -> None:
    """Pop up to the pop limit. In a sentence's `final` stack, all hypotheses end the sentence and recombine."""
    menu, beam, used = task.menu, task.beam, space.used[0]
    open_stack(space)
    ceiling = _push_corners(space, task)
    bucket = 0
    for _ in range(beam.pop_limit):
        item, bucket = pop(space.queue, bucket)
        if item == NONE:
            return
        cell = space.cells[item]
        edge, row, column = space.edges[cell.edge], space.rows[cell.row], menu.columns[cell.column]
        choice = menu.choices[column.choice]
        gain, state = _in_context(task, row, choice)
        if final:
            gain += advance(task.model, state, END)[0]
        gain *= beam.lm_weight

        hypothesis = space.hypotheses[used.hypotheses]
        entering = row.leaving[edge.orientation] + edge.distortion
        hypothesis.score = entering + choice.score + choice.backward[edge.orientation] + gain
        hypothesis.previous, hypothesis.choice, hypothesis.span = row.hypothesis, column.choice, edge.span
        key = 0 if final else edge.key ^ choice.forward_key ^ state
        add_hypothesis(space, key, entering + column.estimate + gain + edge.outlook, cell.edge, state)

        # Every cell has one parent: the one to its left or, in the first column, the one above.
        target = ceiling - SHARED_GAIN * gain
        if cell.column + 1 < edge.end_column:
            _push_cell(space, task, cell.edge, cell.row, cell.column + 1, target, bucket)
        if cell.column == edge.column and row.next != NONE:
            _push_cell(space, task, cell.edge, row.next, cell.column, target, bucket)


@inner
def _push_corners(space: Space, task: Task) -> float:
    """Start the queue with each grid's best cell, and return the best estimate of all."""
    clear(space.queue)
    space.used[0].cells = NONE
    ceiling = -np.inf
    for index in range(space.used[0].edges):
        edge = space.edges[index]
        ceiling = max(ceiling, _estimate(space, task, edge, edge.row, edge.column))
    for index in range(space.used[0].edges):
        edge = space.edges[index]
        _push_cell(space, task, index, edge.row, edge.column, ceiling, 0)
    return ceiling


@inner
def _estimate(space: Space, task: Task, edge: Record, row: int, column: int) -> float:
    return (
        space.rows[row].leaving[edge.orientation] + edge.distortion + edge.outlook + task.menu.columns[column].estimate
    )


@inner
def _push_cell(space: Space, task: Task, edge: int, row: int, column: int, ceiling: float, current: int) -> None:
    space.used[0].cells = item = space.used[0].cells + 1
    cell = space.cells[item]
    cell.edge, cell.row, cell.column = edge, row, column
    bucket = bucket_for(task.beam, ceiling - _estimate(space, task, space.edges[edge], row, column))
    push(space.queue, item, max(bucket, current))


@inner
def _in_context(task: Task, row: Record, choice: Record) -> tuple[float, int]:
    """How much the row's context adds to the choice's log probability, and the state after both."""
    state = widen(row.state)
    if choice.begin == choice.end:
        return 0.0, state
    if not may_follow(task.model, row.last_word, choice.first_word):
        return np.float64(row.backoff), widen(choice.state)
    gain = 0.0
    for position in range(choice.begin, choice.end):
        alone = task.menu.words[position]
        logprob, state = advance(task.model, state, widen(alone.word))
        gain += logprob - alone.logprob
        if state == alone.state:  # the context is forgotten, so the rest scores as it does alone
            return gain, widen(choice.state)
    return gain, state
