"""Learning whether two members of a family should change places, and ordering a family by that (Jehl et al., 2014)."""

import math

import numpy as np

from indicmt.engine.arrays import Floats, Longs
from indicmt.engine.jit import inner, kernel
from indicmt.reorder.learned_families import Example, Families, describe
from indicmt.syntax.learner import Learner, compact, nudge, score, tick

_BITS = 20  # of the weight table's rows
_EPOCHS = 2
_STEP = 0.02
_PRIOR = 1.0  # the log odds for the starting order before any evidence
_POWER = 0.5
_CAUTION = 0.0
_LEAST_GAIN = 1e-4  # of a move in the search, so that rounding cannot make it go round in circles


def train_weights(families: Families, positions: Floats, seed: int) -> Floats:
    """Logistic regression for the log odds of a swap. `positions` are those of the words in the starting order."""
    learner = Learner.blank(_BITS, 1, _STEP)
    random = np.random.default_rng(seed)
    for _ in range(_EPOCHS):
        turns = random.permutation(len(families.heads))
        _train(learner, families, turns, positions, Example.blank(), np.zeros(1, np.float32), _PRIOR, _POWER)
    return compact(learner.averaged(), 1 << _BITS)


def best_orders(families: Families, weights: Floats) -> Longs:
    """The members of each family in their new order."""
    members = np.arange(len(families.words))
    largest = np.diff(families.offsets).max(initial=0)
    _order(weights, families, Example.blank(), np.zeros(1, np.float32), np.zeros((largest, largest), np.float32), members, _PRIOR+_CAUTION)
    return members


@kernel
def _train(learner: Learner, families: Families, turns: Longs, positions: Floats, example: Example, scores: Floats, prior, power) -> None:
    for family in turns:
        start, end = families.offsets[family], families.offsets[family + 1]
        for b in range(start, end):
            for a in range(start, b):
                saved = _crossings_saved(positions, families.spans, a, b)
                if saved:
                    describe(families, families.heads[family], a, b, learner.weights, example)
                    score(learner.weights, example.rows, scores)
                    error = (saved > 0) - 1 / (1 + math.exp(prior - scores[0]))
                    nudge(learner, example.rows, 0, learner.max_step * error * min(abs(saved), 16) ** power)
                    tick(learner)


@inner
def _crossings_saved(positions: Floats, spans: Longs, a: int, b: int) -> int:
    """How many fewer links would cross if member `b` came before `a`."""
    saved = 0
    for left in range(spans[a, 0], spans[a, 1]):
        for right in range(spans[b, 0], spans[b, 1]):
            saved += positions[left] > positions[right]
            saved -= positions[left] < positions[right]
    return saved


@kernel
def _order(weights: Floats, families: Families, example: Example, scores: Floats, gains: Floats, members: Longs, prior) -> None:
    for family in range(len(families.heads)):
        start, end = families.offsets[family], families.offsets[family + 1]
        for b in range(start, end):
            for a in range(start, b):
                describe(families, families.heads[family], a, b, weights, example)
                score(weights, example.rows, scores)
                gains[a - start, b - start] = scores[0] - prior
                gains[b - start, a - start] = prior - scores[0]
        while _move_best(members[start:end], start, gains):
            pass


@inner
def _move_best(members: Longs, start: int, gains: Floats) -> bool:
    """Make the best move of one member past others, if any pays. `gains[a, b]` is that of b overtaking a."""
    best, origin, goal = _LEAST_GAIN, 0, 0
    for seat in range(len(members)):
        for step in (-1, 1):
            gain, other = 0.0, seat + step
            while 0 <= other < len(members):
                gain += step * gains[members[seat] - start, members[other] - start]
                if gain > best:
                    best, origin, goal = gain, seat, other
                other += step
    step = 1 if goal > origin else -1
    for seat in range(origin, goal, step):
        members[seat], members[seat + step] = members[seat + step], members[seat]
    return goal != origin
