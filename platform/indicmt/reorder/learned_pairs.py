"""Learning whether two members of a family should change places, and ordering a family by that (Jehl et al., 2014)."""

import math

import numpy as np

from indicmt.engine.arrays import Floats, Longs
from indicmt.engine.jit import inner, kernel
from indicmt.reorder.learned_families import Example, Families, describe
from indicmt.syntax.learner import Learner, compact, nudge, score, tick

_BITS = 20  # the weight table has 2**bits rows
_STEP = 0.03  # of gradient descent, for which one pass is enough
_PRIOR = 1.0  # the log odds against a swap, before any evidence
_HALF_TRUST = 5000  # examples; a model learnt from this many has its weights halved, in favour of the prior
_FADE = 0.2  # how quickly a crossing loses weight as its two target words lie further apart
_LEAST_GAIN = 1e-4  # of a move in the search, so that rounding cannot make it go round in circles


def train_weights(families: Families, positions: Floats, seed: int) -> Floats:
    """Logistic regression for the log odds of a swap. `positions` are those of the words in the starting order."""
    learner = Learner.blank(_BITS, 1, _STEP)
    turns = np.random.default_rng(seed).permutation(len(families.heads))
    _train(learner, families, turns, positions, Example.blank())
    examples = int(learner.clock[0])
    return compact(learner.averaged() * np.float32(examples / (examples + _HALF_TRUST)), keep=1 << _BITS)


def best_orders(families: Families, weights: Floats) -> Longs:
    """The members of each family in their new order."""
    members = np.arange(len(families.words))
    largest = np.diff(families.offsets).max(initial=0)
    _order(weights, families, Example.blank(), np.zeros((largest, largest), np.float32), members)
    return members


@inner
def _swap_odds(weights: Floats, families: Families, head: int, a: int, b: int, example: Example) -> float:
    """The log odds that member `b` should overtake `a`. The example is left holding their features."""
    describe(families, head, a, b, weights, example)
    score(weights, example.rows, example.scores)
    return float(example.scores[0]) - _PRIOR


@kernel
def _train(learner: Learner, families: Families, turns: Longs, positions: Floats, example: Example) -> None:
    for family in turns:
        start, end = families.offsets[family], families.offsets[family + 1]
        for b in range(start, end):
            for a in range(start, b):
                saved = _crossings_saved(positions, families.spans, a, b)
                if saved != 0:
                    odds = _swap_odds(learner.weights, families, families.heads[family], a, b, example)
                    error = (saved > 0) - 1 / (1 + math.exp(-odds))
                    # The root keeps long clauses from drowning out single words.
                    nudge(learner, example.rows, 0, learner.max_step * error * math.sqrt(abs(saved)))
                    tick(learner)


@inner
def _crossings_saved(positions: Floats, spans: Longs, a: int, b: int) -> float:
    """How many fewer links would cross if member `b` came before `a`.

    Neighbours in the target count most: they can form a phrase pair, and a far link is more often wrong.
    """
    saved = 0.0
    for left in range(spans[a, 0], spans[a, 1]):
        for right in range(spans[b, 0], spans[b, 1]):
            lead = positions[left] - positions[right]
            if abs(lead) > 0:  # which NaN is not
                saved += math.copysign(1 / (1 + _FADE * (abs(lead) - 1) ** 2), lead)
    return saved


@kernel
def _order(weights: Floats, families: Families, example: Example, gains: Floats, members: Longs) -> None:
    for family in range(len(families.heads)):
        start, end = families.offsets[family], families.offsets[family + 1]
        for b in range(start, end):
            for a in range(start, b):
                odds = _swap_odds(weights, families, families.heads[family], a, b, example)
                gains[a - start, b - start], gains[b - start, a - start] = odds, -odds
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
