"""The ways into a stack: each earlier group with each span that Moses's distortion limit lets it take."""

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from indicmt.engine.bits import count_ones, mix
from indicmt.engine.jit import inner, widen
from indicmt.engine.rules.table import DISCONTINUOUS, MONOTONE, SWAP
from indicmt.engine.search.future import run_estimate
from indicmt.engine.search.space import Record, Space, Task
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
            last = offset + group.end - 1 if group.end else -1
            while starts:
                start = group.gap + trailing_zeros(starts)
                if zones_allow(task.zones, offset + group.gap, group.window, last, offset + start, limit):
                    _try_span(space, task, group, start, length, words)
                starts &= starts - 1


@inner
def _try_span(space: Space, task: Task, group: Record, start: int, length: int, words: int) -> None:
    chart, menu, beam = space.chart, task.menu, task.beam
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
    orientation = MONOTONE if jump == 0 else SWAP if end == group.swap else DISCONTINUOUS
    columns = orientation * len(menu.choices)
    first = chart.first_span[start, length]
    for span in range(first, first + chart.span_count[start, length]):
        edge = space.edges[space.used[0].edges]
        space.used[0].edges += 1
        edge.window, edge.gap, edge.end, edge.swap = window, gap, end, start if start > left else -1
        edge.key = mix(mix(gap << 32 | end << 1, start > left), window)
        edge.future, edge.outlook = future, future - OWED_SHARE * beam.distortion_weight * owed
        edge.orientation, edge.distortion = orientation, -beam.distortion_weight * jump
        choices = task.spans[span].choices
        edge.span, edge.row = span, group.row
        edge.column, edge.end_column = columns + menu.first[choices], columns + menu.first[choices + 1]


@inner
def _cover(group: Record, shift: int, length: int) -> tuple[int, int]:
    """The first gap and the window after translating `length` words from `shift` past the group's gap."""
    if shift:
        return widen(group.gap), group.window | (1 << length) - 1 << shift
    rest = group.window >> min(length, 63)
    passed = trailing_zeros(~rest)
    return group.gap + length + passed, rest >> passed
