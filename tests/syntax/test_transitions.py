import numpy as np
from hypothesis import given, strategies

from indicmt.engine.sentences import Sentences
from indicmt.syntax.projective import projective
from indicmt.syntax.transitions import MOVES, allowed, blank_states, make_move, oracle, read_heads
from trees import is_projective_tree, random_trees


def follow(choose, length):
    """The heads and the last state that the chosen moves lead to."""
    states, heads = blank_states(2 * length), np.full(length, -1, np.int32)
    for step in range(2 * length - 1):
        move = choose(states[step])
        assert allowed(states[step], move, length)
        make_move(states, step, move, step + 1, np.arange(length, dtype=np.int32))
    read_heads(states, 2 * length - 1, heads)
    return heads.tolist(), states[-1]


@given(random_trees())
def test_the_oracle_builds_any_projective_tree(heads):
    heads = projective(Sentences.from_lists([heads])).words
    built, last = follow(lambda state: oracle(state, heads), len(heads))
    assert built == heads.tolist()

    root = built.index(-1)
    dependents = [word for word, head in enumerate(built) if head == root]
    left, right = [word for word in dependents if word < root], [word for word in dependents[::-1] if word > root]
    for side, words in (("left", left), ("right", right)):
        assert last["top"][side].tolist() == (*[*words, -1, -1][:2], len(words), sum(1 << word for word in words))


@given(strategies.integers(1, 12), strategies.randoms())
def test_any_allowed_moves_make_one_tree(length, random):
    heads, _ = follow(lambda state: random.choice([m for m in range(MOVES) if allowed(state, m, length)]), length)
    assert is_projective_tree(heads)
