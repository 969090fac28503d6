"""The records of the search, and the memory that one thread keeps them in."""

from typing import Any, NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs, Records
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.neural.scoring import REMEMBERED, new_cache
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS
from indicmt.engine.search.fences import Fences
from indicmt.engine.search.further import Further
from indicmt.engine.search.joint import Joint
from indicmt.engine.search.orientation import BLOCK
from indicmt.engine.search.swaps import NO_TOLLS
from indicmt.engine.search.weighing import Menu

Record = Any  # one element of Records, which kernels hold by reference
NONE = 0  # so the first place of every linked array is unused
START = 1  # the hypothesis that has translated nothing
BUCKETS = 256

# A translation so far, and an arc of the lattice. Those that recombine form a list through `rival`, the best first.
HYPOTHESIS = np.dtype([("score", "f8"), ("previous", "u4"), ("rival", "u4"), ("choice", "u4"), ("span", "u4")])

# What decides where a hypothesis may go next.
_PLACE = [
    ("window", "i8"),  # bit i says that word gap + i is translated
    ("future", "f8"),  # the estimate for the words that are not
    ("gap", "i4"),  # the first of those
    ("end", "i4"),  # just past the last phrase
    ("swap", "i4"),  # where the last phrase starts, if a phrase can still end there and that matters; else -1
]
# The hypotheses of a stack that share a place, as a list of ROWs, the best first.
GROUP = np.dtype([*_PLACE, ("row", "u4"), ("last_row", "u4")], align=True)
ROW = np.dtype(
    [
        ("leaving", "f8", HIERARCHICAL_ORIENTATIONS),  # the score, with the last phrase's forward score
        ("hypothesis", "u4"),
        ("next", "u4"),
        ("state", "u4"),  # of the language model
        ("last_word", "i4"),
        ("backoff", "f4"),  # paid by a word that continues nothing in the state
    ],
    align=True,
)
# A grid of the cube: a group's rows by a span's columns. All its cells lead to one place.
EDGE = np.dtype(
    [
        *_PLACE,
        ("backward", "u2"),  # the orientation that selects the column's backward score
        ("forward", "u2"),  # and the row's forward score
        ("key", "i8"),  # a hash of the place, and of any blocks
        ("outlook", "f8"),  # the future cost, with the distortion that is still owed
        ("distortion", "f8"),  # of this step, weighted, less any toll
        ("block", "u4"),  # in `edge_blocks`
        ("span", "u4"),
        ("row", "u4"),
        ("column", "u4"),
        ("end_column", "u4"),
        ("group", "u4"),  # of the place, once it has one
    ],
    align=True,
)
# A cell of a grid that waits in the queue.
CELL = np.dtype(
    [
        ("priority", "f8"),
        ("gain", "f4"),  # what the row's context adds to the column's score
        ("state", "u4"),  # of the language model, after both
        ("edge", "u4"),
        ("row", "u4"),
        ("column", "u4"),
    ],
    align=True,
)
# The best hypothesis with its key in the stack being filled. `rank` is its score and its outlook.
ENTRY = np.dtype([("key", "i8"), ("rank", "f8"), ("hypothesis", "u4"), ("edge", "u4"), ("state", "u4")], align=True)
USED = np.dtype([(name, "i8") for name in ("hypotheses", "rows", "groups", "edges", "cells", "entries")])


class Beam(NamedTuple):
    """The settings, and the weights that options do not carry."""

    distortion_limit: int
    pop_limit: int
    stack_limit: int  # the hypotheses of a stack that are extended
    lm_weight: float
    distortion_weight: float
    buckets_per_point: float  # how finely the queue tells scores apart


class Task(NamedTuple):
    """What all threads read."""

    model: LanguageModel
    further: Further
    joint: Joint
    menu: Menu
    spans: Records
    zones: Records
    fences: Fences
    beam: Beam
    words: Ints  # of the options, with the ids that they have outside the language model
    sentences: Longs  # offsets into the source words
    first_span: Longs  # of each sentence
    tolls: Floats = NO_TOLLS  # see swaps.py


class Queue(NamedTuple):
    """Lists of numbers by rounded priority; see queue.py."""

    heads: Any  # (BUCKETS,)
    links: Any


class Chart(NamedTuple):
    """One sentence's spans and future costs, by start position."""

    first_span: Ints  # (words + 1, lengths) the first span of that length, or where it would be
    span_count: Ints
    starts: Longs  # (words + 1, lengths) bit i says that a span of that length starts i words further on
    inner: Doubles  # (words + 1, distortion limit + 1) the estimate for that many words
    tail: Doubles  # (words + 1,) the estimate for all the words from there on


class Space(NamedTuple):
    """What one thread writes."""

    chart: Chart
    hypotheses: Records  # of a whole line
    states: Ints  # (hypotheses, further models)
    histories: Longs  # (hypotheses,) under the joint model, if there is one
    cache: Records  # of its scores
    rows: Records  # of a sentence
    groups: Records
    blocks: Records  # of each group, under the hierarchical reordering model
    first_group: Longs  # of each stack
    edges: Records  # of a stack
    edge_blocks: Records
    cells: Records
    entries: Records
    table: Any  # open addressing, over entries and then over edges
    queue: Queue
    used: Records  # one USED

    @staticmethod
    def allocate(beam: Beam, line: int, sentence: int, span: int, lists: int, further: int, joint: bool) -> "Space":
        """Room for the longest line, sentence and span, with up to `lists` option lists for one span."""
        starts = sum(max(1, min(beam.distortion_limit - length + 1, sentence)) for length in range(1, span + 1))
        edges = beam.stack_limit * starts * lists
        cells = edges + 2 * beam.pop_limit + 1
        rows = sentence * beam.stack_limit + 1
        by_length = (sentence + 1, span + 1)
        chart = Chart(
            np.empty(by_length, np.int32),
            np.empty(by_length, np.int32),
            np.empty(by_length, np.int64),
            np.empty((sentence + 1, beam.distortion_limit + 1)),
            np.empty(sentence + 1),
        )
        hypotheses = line * beam.pop_limit + START + 1
        return Space(
            chart=chart,
            hypotheses=np.empty(hypotheses, HYPOTHESIS),
            states=np.empty((hypotheses, further), np.int32),
            histories=np.empty(hypotheses * joint, np.int64),
            cache=new_cache() if joint else np.zeros(0, REMEMBERED),
            rows=np.empty(rows, ROW),
            groups=np.empty(rows, GROUP),
            blocks=np.empty(rows, BLOCK),
            first_group=np.empty(sentence + 2, np.int64),
            edges=np.empty(edges + 1, EDGE),
            edge_blocks=np.empty(edges + 1, BLOCK),
            cells=np.empty(cells, CELL),
            entries=np.empty(beam.pop_limit + 1, ENTRY),
            table=np.empty(2 << beam.pop_limit.bit_length(), np.uint32),
            queue=Queue(np.empty(BUCKETS, np.uint32), np.empty(cells, np.uint32)),
            used=np.zeros(1, USED),
        )
