"""The ways into a stack: each earlier group with each span that Moses's distortion limit lets it take."""

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from indicmt.engine.bits import count_ones, mix
from indicmt.engine.jit import inner, widen
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS
from indicmt.engine.search.fences import fences_allow
from indicmt.engine.search.future import run_estimate
from indicmt.engine.search.orientation import FLOOR, away_from_phrase, shift_reduce, towards_block, towards_phrase
from indicmt.engine.search.space import Record, Space, Task
from indicmt.engine.search.swaps import toll
from indicmt.engine.search.zones import zones_allow

# Hypotheses are ranked, never scored, with this share of the distortion that they cannot avoid.
# The future cost is optimistic about words in a gap too, so the full amount ranks them too low.
OWED_SHARE = 2 / 3


@inner
def collect_edges(space: Space, task: Task, sentence: int, covered: int) -> None:
    """Fill `space.edges` with those that lead to `covered` translated words."""
    chart, limit = space.chart, task.beam.distortion_limit
    offset = task.sentences[sentence]
    words = task.sentences[sentence + 1] - offset
    space.used[0].edges = 0
    for length in range(1, min(chart.starts.shape[1] - 1, covered) + 1):
        # A span past the first gap must end within a jump of it.
        allowed = 1 | (1 << max(0, limit - length + 1)) - 1
        for index in range(space.first_group[covered - length], space.first_group[covered - length + 1]):
            group = space.groups[index]
            starts = chart.starts[group.gap, length] & allowed & ~group.window
            if len(task.fences.records):
                starts = _within_fences(task, offset + group.gap, group.window, starts, length)
            last = offset + group.end - 1 if group.end else -1
            while starts:
                start = group.gap + trailing_zeros(starts)
                if zones_allow(task.zones, offset + group.gap, group.window, last, offset + start, limit):
                    _try_span(space, task, index, (start, length), (offset, words))
                starts &= starts - 1


@inner
def _within_fences(task: Task, gap: int, window: int, starts: int, length: int) -> int:
    """Those bits of `starts` whose spans the walls and zones allow."""
    allowed = 0
    while starts:
        start = gap + trailing_zeros(starts)
        if fences_allow(task.fences, gap, window, start, start + length, task.beam.distortion_limit):
            allowed |= starts & -starts
        starts &= starts - 1
    return allowed


@inner
def _try_span(space: Space, task: Task, origin: int, place: tuple[int, int], sentence: tuple[int, int]) -> None:
    """`place` is the span's start in the sentence and its length, and `sentence` the same in the batch."""
    (start, length), (offset, words) = place, sentence
    chart, menu, beam, group = space.chart, task.menu, task.beam, space.groups[origin]
    shift, end, jump = start - group.gap, start + length, abs(start - group.end)
    # The span lies in the untranslated run from `left` up to `right`.
    ahead = group.window >> shift
    right = start + trailing_zeros(ahead) if ahead else words
    if end > right or jump > beam.distortion_limit:
        return
    left = group.gap + 64 - leading_zeros(group.window & (1 << shift) - 1)
    future = group.future - run_estimate(chart, left, right, words)
    future += chart.inner[left, start - left] + run_estimate(chart, end, right, words)
    gap, window = _cover(group, shift, length)
    owed = abs(end - gap) + count_ones(window) if gap < words else 0
    may_swap = start > left and menu.orientations > 0
    key = mix(mix(gap << 32 | end << 1, may_swap), window)
    backward = forward = towards_phrase(start, end, group.swap, group.end)
    if menu.orientations == HIERARCHICAL_ORIENTATIONS:
        backward, forward = towards_block(start, end, space.blocks, origin), _forward_orientation(group, start)
        key = mix(key, _stack_block(space, origin, (start, end), (left, right), gap))
    distortion = -beam.distortion_weight * jump
    if len(task.tolls):
        distortion -= toll(task.tolls, offset + group.gap, group.window, offset + start, offset + end)
    columns = backward * len(menu.choices)
    first, block = chart.first_span[start, length], space.used[0].edges
    for span in range(first, first + chart.span_count[start, length]):
        edge = space.edges[space.used[0].edges]
        space.used[0].edges += 1
        edge.window, edge.gap, edge.end, edge.swap = window, gap, end, start if may_swap else -1
        edge.key, edge.block = key, block
        edge.future, edge.outlook = future, future - OWED_SHARE * beam.distortion_weight * owed
        edge.backward, edge.forward, edge.distortion = backward, forward, distortion
        choices = task.spans[span].choices
        edge.span, edge.row = span, group.row
        edge.column, edge.end_column = columns + menu.first[choices], columns + menu.first[choices + 1]


@inner
def _forward_orientation(group: Record, start: int) -> int:
    if start < group.end:
        return away_from_phrase(False, group.swap >= 0)
    return away_from_phrase(True, group.end >= group.gap and not group.window >> group.end - group.gap & 1)


@inner
def _stack_block(space: Space, origin: int, span: tuple[int, int], run: tuple[int, int], gap: int) -> int:
    """Note the blocks for the next edge, whose `span` lies in an untranslated `run`, and return their hash.

    Unlike Moses's, the stack forgets what can change no later orientation, so that more hypotheses recombine.
    """
    # Translated words between the span and the top block keep that block, and all below it, from ever merging.
    in_reach = space.blocks[origin].end == run[0] or space.blocks[origin].start == run[1]
    start, end, below = shift_reduce(span[0], span[1], space.blocks, origin if in_reach else FLOOR)
    if below == FLOOR and start < gap:  # nothing is left to swap with
        start = 0
    block = space.edge_blocks[space.used[0].edges]
    block.start, block.end, block.below, block.key = start, end, below, mix(space.blocks[below].key, start << 32 | end)
    return widen(block.key)


@inner
def _cover(group: Record, shift: int, length: int) -> tuple[int, int]:
    """The first gap and the window after translating `length` words from `shift` past the group's gap."""
    if shift:
        return widen(group.gap), group.window | (1 << length) - 1 << shift
    rest = group.window >> min(length, 63)
    passed = trailing_zeros(~rest)
    return group.gap + length + passed, rest >> passed
