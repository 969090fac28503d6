"""The tuning loop: decode, merge the k-best lists, optimise the weights on them, and again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

import numpy as np
from annotated_types import Ge, Le

from indicmt.engine.arrays import Doubles, Floats, Ints, Mask
from indicmt.engine.search.settings import MAX_POP_LIMIT
from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.mert import MertSettings, mert
from indicmt.engine.tune.metric import Metric
from indicmt.engine.tune.mira import MiraSettings, mira
from indicmt.engine.tune.pool import Pool
from indicmt.engine.tune.problem import Problem, normalize

# Fractions of the best score so far.
NOISE = 0.02  # a round within this of the best is as good, as far as a tuning set can tell
PROGRESS = 0.005  # a smaller gain is no reason to go on
WRECK = 0.1  # a larger loss shows that the pool still has gaps, so it is no sign of convergence
AVERAGED_ROUNDS = 5
FULL_STEPS = 3  # later rounds go only half the way, or the weights would swing around the optimum


@dataclass(frozen=True)
class TuneSettings:
    method: Literal["mert", "mira"] = "mira"  # the optimiser
    chrf: Annotated[float, Ge(0), Le(1)] = 0.0  # the share of chrF++ in the score that is raised; the rest is BLEU
    fold_lines: Annotated[int, Ge(0)] = 0  # training lines to tune on too, by a first model that lacks them
    kbest: Annotated[int, Ge(2), Le(10_000)] = 100  # candidates to decode for each line in each round
    pop_limit: Annotated[int, Ge(1), Le(MAX_POP_LIMIT)] = 100  # the search's, while tuning
    max_rounds: Annotated[int, Ge(1)] = 12  # the most times that the tuning set is decoded
    patience: Annotated[int, Ge(1)] = 5  # stop after this many rounds without progress
    mert: MertSettings = field(default_factory=MertSettings)
    mira: MiraSettings = field(default_factory=MiraSettings)


class Candidates(NamedTuple):
    """The k-best lists of the whole tuning set. Every line has at least one entry, and its first is its best."""

    lines: Ints  # ascending
    features: Floats  # (n, F)
    words: Sentences


class TuningResult(NamedTuple):
    weights: Doubles
    scores: list[float]  # of each round's decoded output, starting with the initial weights'


def tune(
    decode: Callable[[Doubles], Candidates],
    metric: Metric,
    weights: Doubles,
    tunable: Mask,
    settings: TuneSettings,
    seed: int,
    jobs: int = 1,
    progress: Callable[[float], None] | None = None,
) -> TuningResult:
    """Weights under which `decode` scores well: the mean of the last rounds that were about as good as the best.

    The tunable weights have an L1 norm of 1; the others keep their values. `progress` is told the fraction done.
    """
    random = np.random.default_rng(seed)
    weights = normalize(weights, tunable)
    tried: list[Doubles] = []
    scores: list[float] = []
    pool = None
    while True:
        fresh, score = _assess(decode(weights), metric)
        tried.append(weights)
        scores.append(score)
        merged = fresh if pool is None else pool.merge(fresh)
        exhausted = pool is not None and merged.size == pool.size
        pool = merged
        good = [tried[number] for number in _good_rounds(scores)]
        done = exhausted or len(scores) == settings.max_rounds or _stalled_rounds(scores) >= settings.patience
        if progress:
            progress(1.0 if done else len(scores) / settings.max_rounds)
        if done:
            return TuningResult(_settle(pool, metric, good, tunable), scores)
        # A bad round's candidates stay in the pool as a warning, but its weights are no place to start from.
        problem = Problem.pose(pool, metric, good[-1], tunable)
        weights = normalize(_optimize(problem, settings, random, jobs), tunable)
        if len(scores) > FULL_STEPS:
            weights = normalize((good[-1] + weights) / 2, tunable)


def _assess(candidates: Candidates, metric: Metric) -> tuple[Pool, float]:
    """The candidates as a pool, and the score of the decoder's own choices."""
    statistics = metric.statistics(candidates.words, candidates.lines)
    firsts = np.flatnonzero(np.diff(candidates.lines, prepend=-1))
    score = float(metric.score(statistics[firsts].sum(axis=0)))
    return Pool.build(candidates.lines, candidates.features, statistics), score


def _optimize(problem: Problem, settings: TuneSettings, random: np.random.Generator, jobs: int) -> Doubles:
    if not problem.free.any():
        return problem.weights
    if settings.method == "mert":
        return mert(problem, settings.mert, random, jobs)
    return mira(problem, settings.mira, random)


def _good_rounds(scores: list[float]) -> list[int]:
    return [number for number, score in enumerate(scores) if _as_good(score, max(scores), NOISE)]


def _stalled_rounds(scores: list[float]) -> int:
    """The rounds since the best score was first approached, wrecked ones aside."""
    reached = next(number for number, score in enumerate(scores) if _as_good(score, max(scores), PROGRESS))
    return sum(_as_good(score, max(scores), WRECK) for score in scores[reached + 1 :])


def _as_good(score: float, best: float, tolerance: float) -> bool:
    return score >= best - tolerance * abs(best)


def _settle(pool: Pool, metric: Metric, good: list[Doubles], tunable: Mask) -> Doubles:
    """The mean of the last good weights, unless the pool shows it to be worse than the very last."""
    mean = normalize(np.mean(good[-AVERAGED_ROUNDS:], axis=0), tunable)
    mean_score, last_score = (float(metric.score(pool.total_under(weights))) for weights in (mean, good[-1]))
    return mean if _as_good(mean_score, last_score, NOISE) else good[-1]
