"""Minimum error rate training (Och 2003), with random directions (Cer et al. 2008) and restarts."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Ge

from indicmt.engine.arrays import Doubles
from indicmt.engine.threads import thread_map
from indicmt.engine.tune.line_search import line_search
from indicmt.engine.tune.pool import weigh
from indicmt.engine.tune.problem import Problem

# Both are fractions of the spread of model scores. K-best lists say little about distant weights.
REACH = 0.5  # of one line search
SCATTER = 0.3  # of a restart


@dataclass(frozen=True)
class MertSettings:
    restarts: Annotated[int, Ge(0)] = 2  # climbs from random points near the present weights, beside the one from them
    random_directions: Annotated[int, Ge(0)] = 4  # searched in each sweep, beside one direction for each feature
    sweeps: Annotated[int, Ge(1)] = 2  # the most passes over the directions in one climb


def mert(problem: Problem, settings: MertSettings, random: np.random.Generator, jobs: int) -> Doubles:
    """The mean of the climbs' optima, which is steadier than the best of them (Cettolo et al. 2011)."""
    starts = [problem.weights, *(problem.weights + SCATTER * _random_directions(problem, settings.restarts, random))]
    climbs = zip(starts, random.spawn(len(starts)), strict=True)
    optima = thread_map(lambda climb: _climb(problem, settings, *climb), climbs, jobs)
    return problem.rescale(np.mean([problem.rescale(optimum) for optimum in optima], axis=0))


def _random_directions(problem: Problem, count: int, random: np.random.Generator) -> Doubles:
    return random.normal(size=(count, len(problem.units))) * problem.units / np.sqrt(problem.free.sum())


def _climb(problem: Problem, settings: MertSettings, weights: Doubles, random: np.random.Generator) -> Doubles:
    pool = problem.pool
    axes = np.diag(problem.units)[problem.free]
    for _ in range(settings.sweeps):
        before, scores = weights, weigh(pool.features, weights)
        directions = REACH * np.vstack([axes, _random_directions(problem, settings.random_directions, random)])
        for direction in random.permutation(directions):
            slopes = weigh(pool.features, direction)
            step = line_search(pool, problem.metric, scores, slopes)
            weights = weights + step.size * direction
            scores += step.size * slopes
        if np.array_equal(weights, before):
            break
    return weights
