"""The k best paths through a lattice or a chart, by A* from the last word. A hypothesis's score is the exact heuristic.

In a chart, a path enters a rule's gaps from right to left, and what stands to the left of a gap is pending meanwhile.
Two partial paths that reach one hypothesis, with the same words after it and the same pending, end in the same strings.
Dropping the later one there makes the list distinct without ever enumerating the duplicates.
"""

from typing import Any, NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Longs, Records
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, widen
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.search.space import NONE, START, Record, Task

# A hypothesis, and the path that follows it.
NODE = np.dtype(
    [
        ("total", "f8"),  # the score of the best whole path through both
        ("suffix", "i8"),  # a hash of the words after the hypothesis
        ("pending", "i8"),  # and of the words and gaps that wait before it
        ("hypothesis", "u4"),
        ("winner", "u4"),  # the first of its list of rivals
        ("after", "u4"),
        ("parent", "u4"),  # the node whose gap it fills, or NONE in a lattice
        ("gap", "u4"),  # that gap's place among the options' words
    ],
    align=True,
)
STEP = np.dtype([("span", "i4"), ("option", "i4")])  # one phrase or rule of a derivation
# A list may come up short if its strings need more nodes than this for each word: the others were duplicates.
NODES_PER_WORD = 16
MAX_NODES = 1 << 22


class Paths(NamedTuple):
    """Derivations in the order found, and the memory for finding them."""

    k: int
    distinct: bool
    steps: Records
    offsets: Longs  # of each derivation's steps
    scores: Doubles
    nodes: Records
    heap: Any  # of nodes, from place 1
    seen: Longs  # open addressing

    @staticmethod
    def allocate(k: int, distinct: bool, lengths: Longs, budget: int) -> "Paths":
        """Room for lines of so many steps at most, none of which has a `node_budget` above `budget`."""
        most = k * len(lengths)
        steps, offsets = np.empty(k * int(lengths.sum()), STEP), np.zeros(most + 1, np.int64)
        nodes, heap = np.empty(budget + 2, NODE), np.empty(budget + 2, np.uint32)
        return Paths(k, distinct, steps, offsets, np.empty(most), nodes, heap, np.empty(2 * budget, np.int64))


def node_budgets(k: int, lengths: Longs) -> Longs:
    """For each line, a power of two that always suffices for the best path."""
    wanted = 2 * (lengths + 1) + np.minimum((k - 1) * (lengths + 1) * NODES_PER_WORD, MAX_NODES)
    return 1 << np.ceil(np.log2(wanted)).astype(np.int64)


@inner
def extract_paths(paths: Paths, hypotheses: Records, tails: Any, task: Task, goal: int, budget: int, found: int) -> int:
    """Append the best paths to `goal` to the `found` ones, and return how many there are then.

    `tails` has the hypothesis in each gap of each hypothesis. It is None for a lattice, which compiles without gaps.
    """
    for slot in range(2 * budget):
        paths.seen[slot] = 0
    wanted, nodes, node = found + paths.k, 1, paths.nodes[1]
    node.total, node.suffix, node.pending = hypotheses[goal].score, 1, 0
    node.hypothesis, node.winner, node.after, node.parent = goal, goal, NONE, NONE
    waiting = _push(paths, 0, nodes)
    while waiting and found < wanted:
        index = widen(paths.heap[1])
        waiting = _pop(paths, waiting)
        # Follow the best path back from here, and leave the next best alternative to each step in the heap.
        while paths.nodes[index].hypothesis != START:
            if nodes >= budget:
                return found
            node = paths.nodes[index]
            rival = _next_rival(hypotheses, node)
            if rival != NONE:
                nodes += 1
                paths.nodes[nodes] = node
                paths.nodes[nodes].total += hypotheses[rival].score - hypotheses[node.hypothesis].score
                paths.nodes[nodes].hypothesis = rival
                waiting = _push(paths, waiting, nodes)
            earlier = paths.nodes[nodes + 1]
            _step_back(paths, hypotheses, tails, task, index, earlier)
            key = mix(earlier.suffix + earlier.pending, earlier.winner) | 1
            if paths.distinct and not _first_visit(paths, key, budget):
                break
            index = nodes = nodes + 1
        else:
            _write_derivation(paths, hypotheses, task, paths.nodes[index], found)
            found += 1
    return found


@inner
def _step_back(paths: Paths, hypotheses: Records, tails: Any, task: Task, index: int, earlier: Record) -> None:
    """Read words leftwards from the end of a node's hypothesis, and write the node of the next one to `earlier`."""
    node = paths.nodes[index]
    earlier.total, earlier.after, earlier.pending, earlier.parent = node.total, index, 0, NONE
    choice = task.menu.choices[hypotheses[node.hypothesis].choice]
    position, suffix = widen(choice.end) - 1, node.suffix
    while True:
        while position >= choice.begin and task.words[position] < GAP:
            suffix = mix(suffix, task.words[position] + 2)
            position -= 1
        earlier.suffix = suffix
        if tails is None:
            earlier.hypothesis = earlier.winner = hypotheses[node.hypothesis].previous
            return
        if position >= choice.begin:
            pending = node.pending
            for place in range(choice.begin, position):
                word = widen(task.words[place])
                pending = mix(pending + 1, word if word < GAP else -widen(tails[node.hypothesis, word - GAP]))
            earlier.hypothesis = earlier.winner = tails[node.hypothesis, task.words[position] - GAP]
            earlier.pending, earlier.parent, earlier.gap = pending, index, position
            return
        index, position = widen(node.parent), widen(node.gap) - 1
        node = paths.nodes[index]
        choice = task.menu.choices[hypotheses[node.hypothesis].choice]


@inner
def _next_rival(hypotheses: Records, node: Record) -> int:
    """The best of the node's rivals that ranks below it. Of equal scores, the older ranks higher."""
    own = (-hypotheses[node.hypothesis].score, widen(node.hypothesis))
    best = (np.inf, widen(NONE))
    rival = widen(hypotheses[node.winner].rival)
    while rival != NONE:
        rank = (-hypotheses[rival].score, rival)
        if own < rank < best:
            best = rank
        rival = widen(hypotheses[rival].rival)
    return best[1]


@inner
def _first_visit(paths: Paths, key: int, budget: int) -> bool:
    mask = 2 * budget - 1
    slot = key >> 1 & mask
    while paths.seen[slot]:
        if paths.seen[slot] == key:
            return False
        slot = slot + 1 & mask
    paths.seen[slot] = key
    return True


@inner
def _write_derivation(paths: Paths, hypotheses: Records, task: Task, node: Record, number: int) -> None:
    paths.scores[number] = node.total
    end = paths.offsets[number]
    while node.after != NONE:
        node = paths.nodes[node.after]
        hypothesis, step = hypotheses[node.hypothesis], paths.steps[end]
        step.span, step.option = hypothesis.span, task.menu.choices[hypothesis.choice].option
        end += 1
    paths.offsets[number + 1] = end


@inner
def _push(paths: Paths, size: int, node: int) -> int:
    heap, place = paths.heap, size + 1
    while place > 1 and paths.nodes[heap[place >> 1]].total < paths.nodes[node].total:
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = node
    return size + 1


@inner
def _pop(paths: Paths, size: int) -> int:
    heap, last, place = paths.heap, paths.heap[size], 1
    while 2 * place < size:
        child = 2 * place
        child += paths.nodes[heap[child + 1]].total > paths.nodes[heap[child]].total
        if paths.nodes[heap[child]].total <= paths.nodes[last].total:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return size - 1
