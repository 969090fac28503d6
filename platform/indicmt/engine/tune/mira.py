"""Batch k-best MIRA (Cherry and Foster 2012).

A candidate's gain is its first-order effect on the corpus score of the output that the model now
prefers. The paper's background of hope translations can be long enough while the model's own output
is far too short; measured against that output, brevity is penalised exactly when it is real.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge, Gt

from indicmt.engine.arrays import Doubles, Floats, Longs
from indicmt.engine.jit import inner, kernel
from indicmt.engine.tune.metric import Metric
from indicmt.engine.tune.pool import Pool, weigh, weigh_columns
from indicmt.engine.tune.problem import Problem

SMOOTHING = 0.02  # the gradient is taken over this fraction of each count, which rounds off BLEU's kink at equal length
GAIN_SPREAD = 1.0  # of gains within a line, over that of model scores
REACH = 1.0  # of one round, in the problem's units
BATCH = 50  # lines between two looks at the corpus score


@dataclass(frozen=True)
class MiraSettings:
    epochs: Annotated[int, Ge(1)] = 15  # passes over the tuning set in each round
    max_step: Annotated[float, Gt(0)] = 0.015  # the paper's C, for features and scores scaled to a spread of 1


class Learner(NamedTuple):
    weights: Doubles
    rates: Doubles  # each weight's change for a unit of difference in its feature, in the largest update
    winners: Longs  # the candidate that the model preferred when it last saw each line
    scores: Floats  # work space for one line
    gains: Floats


def mira(problem: Problem, settings: MiraSettings, random: np.random.Generator) -> Doubles:
    """The mean of the weights over the later half of the updates, as far as a round may go."""
    pool = problem.pool
    learner = Learner(
        problem.weights.copy(),
        settings.max_step * problem.units**2 / problem.margin,
        pool.winners(weigh(pool.features, problem.weights)),
        *np.empty((2, np.diff(pool.offsets).max()), np.float32),
    )
    gain_spread = pool.spread(weigh(pool.statistics, _gradient(problem.metric, pool.total(learner.winners))))
    if gain_spread == 0:
        return problem.weights
    scale = GAIN_SPREAD * problem.margin / gain_spread
    history = []
    for _ in range(settings.epochs):
        for lines in np.array_split(random.permutation(pool.line_count), -(-pool.line_count // BATCH)):
            _learn(pool, lines, scale * _gradient(problem.metric, pool.total(learner.winners)), learner)
            history.append(learner.weights.copy())
    return _within_reach(problem, problem.rescale(np.mean(history[len(history) // 2 :], axis=0)))


def _within_reach(problem: Problem, weights: Doubles) -> Doubles:
    """Stop short on the way to distant weights: k-best lists cannot tell what the decoder would find there."""
    step = weights - problem.weights
    distance = float(np.linalg.norm(step[problem.free] / problem.units[problem.free]))
    return problem.rescale(problem.weights + step * REACH / max(distance, REACH))


def _gradient(metric: Metric, total: Doubles) -> Doubles:
    """The change in the corpus score for one more of each count, by central differences."""
    steps = np.diag(np.maximum(np.round(SMOOTHING * total), 1))
    above, below = total + steps, np.maximum(total - steps, 0)
    return (metric.score(above) - metric.score(below)) / np.diag(above - below)


@inner
def _choose(scores: Floats, gains: Floats) -> tuple[int, int, int]:
    """The candidates that are best by score, by score plus gain (hope), and by score minus gain (fear)."""
    winner = hope = fear = 0
    highest, most_hoped, most_feared = scores[0], scores[0] + gains[0], scores[0] - gains[0]
    for candidate in range(len(scores)):
        score, gain = scores[candidate], gains[candidate]
        if score > highest:
            winner, highest = candidate, score
        if score + gain > most_hoped:
            hope, most_hoped = candidate, score + gain
        if score - gain > most_feared:
            fear, most_feared = candidate, score - gain
    return winner, hope, fear


@inner
def _update(learner: Learner, features: Floats, hope: int, fear: int, loss: float) -> None:
    """Move towards hope and away from fear: far enough to make up the loss, or by the largest update."""
    largest = 0.0
    for feature in range(len(learner.weights)):
        largest += learner.rates[feature] * (features[feature, hope] - features[feature, fear]) ** 2
    if loss > 0 and largest > 0:
        fraction = min(1.0, loss / largest)
        for feature in range(len(learner.weights)):
            difference = features[feature, hope] - features[feature, fear]
            learner.weights[feature] += fraction * learner.rates[feature] * difference


@kernel
def _learn(pool: Pool, lines: Longs, gradient: Doubles, learner: Learner) -> None:
    for line in lines:
        start, count = pool.offsets[line], pool.offsets[line + 1] - pool.offsets[line]
        scores, gains = learner.scores[:count], learner.gains[:count]
        weigh_columns(pool.features, learner.weights, start, scores)
        weigh_columns(pool.statistics, gradient, start, gains)
        winner, hope, fear = _choose(scores, gains)
        learner.winners[line] = start + winner
        loss = (gains[hope] - gains[fear]) - (scores[hope] - scores[fear])
        _update(learner, pool.features, start + hope, start + fear, loss)
