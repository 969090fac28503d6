import numpy as np
import pytest

from indicmt.engine.sentences import Sentences
from indicmt.syntax.beam import Beam, find_heads
from indicmt.syntax.parser_templates import fill_rows
from indicmt.syntax.state_features import describe_state
from indicmt.syntax.transitions import MOVES, allowed, blank_states, make_move, read_heads


def plain_search(weights, words, width):
    """Make every move from every kept state, sort, and cut."""
    space, states = Beam.of(weights, width), blank_states(10_000)
    kept, made = [(0.0, 0)], 0
    for _ in range(2 * len(words) - 1):
        extended = []
        for score, state in kept:
            describe_state(states, state, words, space.atoms)
            fill_rows(weights, space.templates, space.atoms, space.rows)
            for move in range(MOVES):
                if allowed(states[state], move, len(words)):
                    made += 1
                    make_move(states, state, move, made, words[:, 2].copy())
                    extended.append((score + weights[space.rows, move].sum(), made))
        kept = sorted(extended, key=lambda entry: -entry[0])[:width]
    heads = np.full(len(words), -1, np.int32)
    read_heads(states, kept[0][1], heads)
    return heads.tolist()


@pytest.mark.parametrize("width", [1, 3, 8])
def test_the_search_matches_a_plain_one(width):
    random = np.random.default_rng(width)
    weights = random.integers(-99, 99, (1024, MOVES)).astype(np.float32)
    trees = Sentences.from_lists([[-1] * length for length in (1, 2, 9, 14, 5)])
    words = random.integers(1, 9, (len(trees.words), 4), np.int32)
    find_heads(Beam.of(weights, width), words, trees)
    assert trees.to_lists() == [plain_search(weights, part, width) for part in np.split(words, trees.offsets[1:-1])]
