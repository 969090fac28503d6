"""The k best paths through a lattice, by A* from its end. A hypothesis's own score is the exact heuristic.

Two partial paths that reach one hypothesis with the same words after it can only end in the same strings.
Dropping the later one there makes the list distinct without ever enumerating the duplicates.
"""

from typing import Any, NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Longs, Records
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, widen
from indicmt.engine.search.space import NONE, START, Record, Task

# A hypothesis, and the path that follows it.
NODE = np.dtype(
    [
        ("total", "f8"),  # the score of the best whole path through both
        ("suffix", "i8"),  # a hash of the words after the hypothesis
        ("hypothesis", "u4"),
        ("winner", "u4"),  # the first of its list of rivals
        ("after", "u4"),
    ],
    align=True,
)
STEP = np.dtype([("span", "i4"), ("option", "i4")])  # one phrase of a derivation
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
        """Room for lines of the given lengths, none of which has a `node_budget` above `budget`."""
        most = k * len(lengths)
        steps, offsets = np.empty(k * int(lengths.sum()), STEP), np.zeros(most + 1, np.int64)
        nodes, heap = np.empty(budget + 2, NODE), np.empty(budget + 2, np.uint32)
        return Paths(k, distinct, steps, offsets, np.empty(most), nodes, heap, np.empty(2 * budget, np.int64))


def node_budgets(k: int, lengths: Longs) -> Longs:
    """For each line, a power of two that always suffices for the best path."""
    wanted = 2 * (lengths + 1) + np.minimum((k - 1) * (lengths + 1) * NODES_PER_WORD, MAX_NODES)
    return 1 << np.ceil(np.log2(wanted)).astype(np.int64)


@inner
def extract_paths(paths: Paths, hypotheses: Records, task: Task, goal: int, budget: int, found: int) -> int:
    """Append the best paths to `goal` to the `found` ones, and return how many there are then."""
    for slot in range(2 * budget):
        paths.seen[slot] = 0
    wanted = found + paths.k
    nodes = _write_node(paths, NONE, hypotheses[goal].score, 1, goal, goal, NONE)
    waiting = _push(paths, 0, nodes)
    while waiting and found < wanted:
        index = widen(paths.heap[1])
        waiting = _pop(paths, waiting)
        # Follow the best path back from here, and leave the next best alternative to each step in the heap.
        while paths.nodes[index].hypothesis != START:
            if nodes >= budget:
                return found
            node = paths.nodes[index]
            hypothesis = hypotheses[node.hypothesis]
            rival = _next_rival(hypotheses, node)
            if rival != NONE:
                total = node.total - hypothesis.score + hypotheses[rival].score
                nodes = _write_node(paths, nodes, total, node.suffix, rival, node.winner, node.after)
                waiting = _push(paths, waiting, nodes)
            suffix = _prepend(task, task.menu.choices[hypothesis.choice], node.suffix)
            if paths.distinct and not _first_visit(paths, mix(suffix, hypothesis.previous) | 1, budget):
                break
            index = nodes = _write_node(
                paths, nodes, node.total, suffix, hypothesis.previous, hypothesis.previous, index
            )
        else:
            _write_derivation(paths, hypotheses, task, paths.nodes[index], found)
            found += 1
    return found


@inner
def _write_node(paths: Paths, last: int, total: float, suffix: int, hypothesis: int, winner: int, after: int) -> int:
    node = paths.nodes[last + 1]
    node.total, node.suffix, node.hypothesis, node.winner, node.after = total, suffix, hypothesis, winner, after
    return last + 1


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
def _prepend(task: Task, choice: Record, suffix: int) -> int:
    for position in range(widen(choice.end) - 1, widen(choice.begin) - 1, -1):
        suffix = mix(suffix, task.words[position] + 2)
    return suffix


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
