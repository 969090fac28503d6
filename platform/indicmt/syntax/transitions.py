"""The arc-eager transition system (Nivre, 2003), over states that share their stacks.

Each word is pushed once and, but for the root, popped once, so every parse of n words takes 2n - 1 moves.
Once the buffer is empty, REDUCE gives a headless word to the one beneath it. So any allowed moves make one tree.
"""

from typing import Any

import numpy as np

from indicmt.engine.arrays import Ints, Records
from indicmt.engine.jit import inner, widen

SHIFT, RIGHT_ARC, LEFT_ARC, REDUCE = range(4)
MOVES = 4
NOWHERE = -1  # the place of a word that is not there

# A word's dependents on one side: the farthest, the next farthest, their number, and a bit for each of their tags.
_SIDE = np.dtype([("outer", "i2"), ("second", "i2"), ("count", "i4"), ("tags", "i8")], align=True)
# `start` is the first word of the subtree.
_NODE = np.dtype([("word", "i2"), ("start", "i2"), ("attached", "i4"), ("left", _SIDE), ("right", _SIDE)], align=True)
STATE = np.dtype(
    [
        ("top", _NODE),  # of the stack
        ("front", _NODE),  # of the buffer
        ("below", "i4"),  # the state whose stack is this one's without its top
        ("headless", "i4"),  # the number of words on the stack that lack a head
        ("previous", "i4"),  # the state that `move` was made in
        ("move", "i4"),
        ("score", "f4"),
        ("correct", "?"),  # in training: whether every move so far was the oracle's
    ],
    align=True,
)


def blank_states(count: int) -> Records:
    """Room for a search. State 0 is the start of every parse, and is never overwritten."""
    states = np.zeros(count, STATE)
    states["top"]["word"] = states["top"]["start"] = NOWHERE
    for node in ("top", "front"):
        for side in ("left", "right"):
            states[node][side]["outer"] = states[node][side]["second"] = NOWHERE
    states["correct"] = True
    return states


@inner
def allowed(state: Any, move: int, length: int) -> bool:
    if state.front.word == length:
        return move == REDUCE
    if state.top.word == NOWHERE:
        return move == SHIFT
    return move != (LEFT_ARC if state.top.attached else REDUCE)


@inner
def _adopt(side: Any, word: int, tag: int) -> None:
    side.second = side.outer
    side.outer = word
    side.count += 1
    side.tags |= 1 << (tag & 63)


@inner
def make_move(states: Records, source: int, move: int, target: int, tags: Ints) -> None:
    """Write to `states[target]` what the move makes of `states[source]`, leaving the score to the caller."""
    states[target] = states[source]
    old, new = states[source], states[target]
    new.previous, new.move = source, move
    if move <= RIGHT_ARC:
        new.top, new.below = old.front, source
        new.top.attached = move == RIGHT_ARC
        new.headless += move == SHIFT
        new.front = states[0].front
        new.front.word = new.front.start = old.front.word + 1
        return
    new.top, new.below = states[old.below].top, states[old.below].below
    new.headless -= 1 - old.top.attached
    if move == LEFT_ARC:
        _adopt(new.front.left, old.top.word, tags[old.top.word])
        new.front.start = old.top.start
    else:
        _adopt(new.top.right, old.top.word, tags[old.top.word])


@inner
def oracle(state: Any, heads: Ints) -> int:
    """The move towards a projective tree from a state on the way to it. It reduces as late as it can."""
    top, front = state.top.word, state.front.word
    if front == len(heads):
        return REDUCE
    if top == NOWHERE:
        return SHIFT
    if heads[top] == front:
        return LEFT_ARC
    if heads[front] == top:
        return RIGHT_ARC
    for word in range(top):
        if heads[word] == front or heads[front] == word:
            return REDUCE
    return SHIFT


@inner
def read_heads(states: Records, last: int, heads: Ints) -> None:
    """Write the head of every word but the root, from the moves that led to `states[last]`."""
    while last:
        move, last = states[last].move, widen(states[last].previous)
        state = states[last]
        if move == LEFT_ARC:
            heads[state.top.word] = state.front.word
        elif move == REDUCE:
            heads[state.top.word] = states[state.below].top.word
