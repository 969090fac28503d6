"""The records of the chart search, and the memory that one thread keeps them in."""

from typing import Any, NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, Records
from indicmt.engine.search.options import MAX_GAPS
from indicmt.engine.search.space import BUCKETS, ENTRY, HYPOTHESIS, START, USED, Queue

# The translations of a span. Its scores are estimates: see margins.py.
CELL = np.dtype([("inside", "f8"), ("outside", "f8"), ("pops", "f4"), ("row", "u4")])  # `row` is the first, or NONE
# A hypothesis that longer spans may use. A cell's rows follow each other, the best first.
ROW = np.dtype([("score", "f8"), ("hypothesis", "u4"), ("last", "u4")])
# A rule with a row for each of its gaps: a point of a match's cube, waiting in the queue.
CANDIDATE = np.dtype(
    [
        ("score", "f8"),
        ("priority", "f8"),
        ("span", "u4"),
        ("choice", "u4"),
        ("end_choice", "u4"),
        ("arity", "u2"),
        ("axis", "u2"),  # the first along which it has successors: a gap, or `arity` for the choice
    ],
    align=True,
)


class ChartSpace(NamedTuple):
    """What one thread writes."""

    hypotheses: Records  # of a whole line
    tails: Any  # (hypotheses, MAX_GAPS) the hypothesis in each gap
    cells: Records  # (words + 1, lengths) by end and length. Length 0 stands for all the words before, glued.
    margins: Any  # of a sentence's matches, in the queue's buckets
    histogram: Longs  # the matches with each margin
    rows: Records  # of a sentence
    candidates: Records  # of a cell
    parts: Any  # (candidates, MAX_GAPS) the row in each gap
    contexts: Ints  # (language models, rows and then candidates, context size)
    entries: Records
    table: Any  # open addressing, over entries
    queue: Queue
    used: Records  # one USED

    @staticmethod
    def allocate(
        *,
        hypotheses: int,
        rows: int,
        matches: int,
        corners: int,
        pops: int,
        words: int,
        span: int,
        models: int,
        context: int,
    ) -> "ChartSpace":
        """Room for a line's hypotheses, a sentence's rows, words and longest span, and a cell's corners and pops."""
        hypotheses, rows, candidates = hypotheses + START + 1, rows + 2, corners + pops * (MAX_GAPS + 1) + 2
        return ChartSpace(
            hypotheses=np.empty(hypotheses, HYPOTHESIS),
            tails=np.empty((hypotheses, MAX_GAPS), np.uint32),
            cells=np.empty((words + 1, span + 1), CELL),
            margins=np.empty(matches, np.uint16),
            histogram=np.empty(BUCKETS + 1, np.int64),
            rows=np.empty(rows, ROW),
            candidates=np.empty(candidates, CANDIDATE),
            parts=np.empty((candidates, MAX_GAPS), np.uint32),
            contexts=np.empty((models, rows + candidates, context), np.int32),
            entries=np.empty(pops + 1, ENTRY),
            table=np.empty(2 << pops.bit_length(), np.uint32),
            queue=Queue(np.empty(BUCKETS, np.uint32), np.empty(candidates, np.uint32)),
            used=np.zeros(1, USED),
        )
