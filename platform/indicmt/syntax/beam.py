"""Beam search for the head of each word, and its training by max-violation updates (Huang et al., 2012)."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs, Records
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.sentences import Sentences
from indicmt.syntax.learner import MARGIN, Learner, nudge, tick
from indicmt.syntax.parser_templates import MAX_ATOMS, UPOS, Templates, fill_rows
from indicmt.syntax.state_features import TEMPLATES, describe_state
from indicmt.syntax.transitions import MOVES, allowed, blank_states, make_move, oracle, read_heads

MAX_WORDS = 250  # in a sentence that is parsed
_NO_MOVE = -1
_CANDIDATE = np.dtype([("score", "f4"), ("source", "i4"), ("move", "i4")])


class Beam(NamedTuple):
    """One thread's work space. After each move `states` has a run for the beam, best first, then the oracle's state."""

    weights: Floats  # [row, move]
    templates: Templates
    states: Records
    candidates: Records  # [width], best first
    atoms: Longs
    rows: Ints

    @staticmethod
    def of(weights: Floats, width: int) -> "Beam":
        states = blank_states(2 * MAX_WORDS * (width + 1))
        atoms, rows = np.zeros(MAX_ATOMS, np.int64), np.zeros(len(TEMPLATES), np.int32)
        return Beam(weights, TEMPLATES, states, np.zeros(width, _CANDIDATE), atoms, rows)


@inner
def _find_rows(beam: Beam, state: int, words: Ints) -> None:
    describe_state(beam.states, state, words, beam.atoms)
    fill_rows(beam.weights, beam.templates, beam.atoms, beam.rows)


@inner
def _move_scores(beam: Beam, state: int, words: Ints) -> tuple[np.float32, ...]:
    _find_rows(beam, state, words)
    shift = right = left = reduce = np.float32(0)  # named sums stay in registers
    for feature in range(len(beam.templates)):
        row = np.uint32(beam.rows[feature])
        shift += beam.weights[row, 0]
        right += beam.weights[row, 1]
        left += beam.weights[row, 2]
        reduce += beam.weights[row, 3]
    return shift, right, left, reduce


@inner
def _offer(candidates: Records, count: int, score: float, source: int, move: int) -> int:
    """Insert a candidate among the `count` so far, if it is good enough. Returns the new count."""
    if count == len(candidates) and score <= candidates[count - 1].score:
        return count
    place = min(count, len(candidates) - 1)
    while place and candidates[place - 1].score < score:
        candidates[place] = candidates[place - 1]
        place -= 1
    candidates[place].score, candidates[place].source, candidates[place].move = score, source, move
    return min(count + 1, len(candidates))


@inner
def _advance(beam: Beam, words: Ints, first: int, size: int, right_move: int) -> int:
    """Extend the `size` states from `first` by a move, into the next run. Returns the size of that.

    In training, a state that leaves the oracle's path gains the margin, which the right parse must then make up.
    """
    states, count = beam.states, 0
    for source in range(first, first + size):
        scores = _move_scores(beam, source, words)
        for move in range(MOVES):
            if allowed(states[source], move, len(words)):
                strays = states[source].correct and right_move != _NO_MOVE and move != right_move
                score = states[source].score + scores[move] + MARGIN * strays
                count = _offer(beam.candidates, count, score, source, move)
    for rank in range(count):
        chosen, target = beam.candidates[rank], first + len(beam.candidates) + 1 + rank
        make_move(states, chosen.source, chosen.move, target, words[:, UPOS])
        states[target].score = chosen.score
        states[target].correct &= chosen.move == right_move
    return count


@kernel
def find_heads(beam: Beam, words: Ints, trees: Sentences) -> None:
    """Fill in `trees`, whose heads start as NO_HEAD. `words` is [word, attribute]."""
    run = len(beam.candidates) + 1
    for sentence in range(len(trees.offsets) - 1):
        start, end = trees.offsets[sentence], trees.offsets[sentence + 1]
        if 0 < end - start <= MAX_WORDS:
            last, size = (2 * (end - start) - 1) * run, 1
            for first in range(0, last, run):
                size = _advance(beam, words[start:end], first, size, _NO_MOVE)
            read_heads(beam.states, last, trees.words[start:end])


@inner
def _worst_violation(beam: Beam, words: Ints, heads: Ints) -> int:
    """Search, and return the wrong state that leads its beam and the oracle's state by the most, or 0."""
    states, run = beam.states, len(beam.candidates) + 1
    right, size, worst, lead = 0, 1, 0, 0.0
    for first in range(0, (2 * len(words) - 1) * run, run):
        move = oracle(states[right], heads)
        size = _advance(beam, words, first, size, move)
        best, source, right = first + run, right, first + 2 * run - 1
        make_move(states, source, move, right, words[:, UPOS])
        states[right].score += _move_scores(beam, source, words)[move]
        if not states[best].correct and states[best].score - states[right].score >= lead:
            worst, lead = best, states[best].score - states[right].score
    return worst


@kernel
def learn_heads(learner: Learner, beam: Beam, words: Ints, trees: Sentences, order: Longs) -> None:
    """Train on the projective trees that `order` names, of 1 to MAX_WORDS words. The beam has the learner's weights."""
    states, rows = beam.states, beam.rows[: len(beam.templates)]
    for sentence in order:
        start, end = trees.offsets[sentence], trees.offsets[sentence + 1]
        wrong = _worst_violation(beam, words[start:end], trees.words[start:end])
        right = wrong + len(beam.candidates)
        while not states[wrong].correct:
            for state, step in ((right, learner.max_step), (wrong, -learner.max_step)):
                _find_rows(beam, states[state].previous, words[start:end])
                nudge(learner, rows, states[state].move, step)
            right, wrong = widen(states[right].previous), widen(states[wrong].previous)
        tick(learner)
