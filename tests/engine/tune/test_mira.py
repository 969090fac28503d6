import numpy as np
import pytest

from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.bleu import Bleu
from indicmt.engine.tune.mira import REACH, MiraSettings, mira
from indicmt.engine.tune.pool import Pool
from indicmt.engine.tune.problem import Problem


def test_a_round_heads_for_distant_weights_but_stops_short():
    # Only the last feature tells good candidates from bad, and the weights start far from it.
    random = np.random.default_rng(0)
    references = random.integers(3, 1000, (60, 12))
    lines = np.arange(60, dtype=np.int32).repeat(20)
    wrong = random.random((len(lines), 12)) < 0.3
    bleu = Bleu([Sentences.from_lists(references.tolist())])
    words = Sentences.from_lists(np.where(wrong, 0, references[lines]).tolist())
    features = np.column_stack([random.normal(size=(len(lines), 3)), -wrong.sum(axis=1)]).astype(np.float32)
    pool = Pool.build(lines, features, bleu.statistics(words, lines))
    problem = Problem.pose(pool, bleu, np.array([0.25, 0.25, 0.25, -0.25]), np.ones(4, np.bool_))

    weights = mira(problem, MiraSettings(), random)
    assert bleu.score(pool.total_under(weights)) > bleu.score(pool.total_under(problem.weights))
    assert np.abs(weights).sum() == pytest.approx(1)
    assert np.linalg.norm((weights - problem.weights) / problem.units) < 1.5 * REACH  # rescaling adds a little
