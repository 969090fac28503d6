import numpy as np
import pytest

from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.bleu import REFERENCE_LENGTH, TOTALS, Bleu
from indicmt.engine.tune.tuner import Candidates, TuneSettings, tune

ERRORS, LENGTH, NOISE, CONSTANT, UNKNOWN = range(5)
START = np.array([0.1, 0.5, 0.6, 0.3, 1.0])
TUNABLE = np.arange(5) != UNKNOWN

each_method = pytest.mark.parametrize("method", ["mert", "mira"])


class Task:
    """Each line has fixed translations: its reference cut or padded, with errors that one feature roughly counts."""

    def __init__(self, seed, lines=120, choices=80, kbest=15):
        random = np.random.default_rng(seed)
        references = random.integers(3, 1000, (lines, 20))
        lengths = random.integers(8, 21, (lines, choices))
        wrong = random.random((lines, choices, 20)) < random.uniform(0.1, 0.6, (lines, choices, 1))
        words = np.where(wrong, 0, references[:, None])
        present = np.arange(20) < lengths[..., None]
        self.translations = Sentences(words[present].astype(np.int32), np.append(0, lengths.cumsum()))
        self.features = np.zeros((lines, choices, 5), np.float32)
        self.features[..., ERRORS] = random.normal(-(wrong & present).sum(axis=2))
        self.features[..., LENGTH] = -lengths
        self.features[..., NOISE] = random.normal(0, 3, lengths.shape)
        self.features[..., CONSTANT] = random.normal(size=(lines, 1))
        self.features[..., UNKNOWN] = -100 * (random.random(lengths.shape) < 0.1)
        self.bleu = Bleu([Sentences.from_lists(references[:, :14].tolist())])
        self.kbest = kbest

    def decode(self, weights):
        count, choices, _ = self.features.shape
        lines = np.arange(count, dtype=np.int32).repeat(self.kbest)
        ranked = np.argsort(-self.features @ weights, axis=1)[:, : self.kbest].ravel()
        return Candidates(lines, self.features[lines, ranked], self.translations.take(lines * choices + ranked))

    def total(self, weights):
        candidates = self.decode(weights)
        return self.bleu.statistics(candidates.words, candidates.lines)[:: self.kbest].sum(axis=0)

    def score(self, weights):
        return self.bleu.score(self.total(weights))

    def tune(self, seed=1, jobs=1, progress=None, weights=START, **settings):
        return tune(self.decode, self.bleu, weights, TUNABLE, TuneSettings(**settings), seed, jobs, progress)


@each_method
@pytest.mark.parametrize("start", [START, np.eye(5)[UNKNOWN]], ids=["poor", "zero"])
def test_learns_weights_that_carry_over_to_other_lines(method, start):
    weights = Task(0).tune(method=method, weights=start).weights
    held_out = Task(1)
    sensible = max(held_out.score(np.array([1, -length, 0, 0, 1])) for length in np.linspace(0, 1, 11))
    total = held_out.total(weights)
    assert held_out.score(weights) > 0.95 * sensible > 1.5 * held_out.score(start)
    assert total[TOTALS] / total[REFERENCE_LENGTH] == pytest.approx(1, abs=0.05)


@each_method
def test_untunable_and_constant_features_keep_their_weights(method):
    weights = Task(0).tune(method=method).weights
    assert weights[UNKNOWN] == 1
    assert np.abs(weights[TUNABLE]).sum() == pytest.approx(1)
    assert weights[CONSTANT] == pytest.approx(START[CONSTANT] / START[TUNABLE].sum(), rel=0.1)  # averaging shifts it


@each_method
def test_the_seed_alone_decides_the_result(method):
    task = Task(0)
    first, again, other = (task.tune(seed, jobs, method=method).weights for seed, jobs in [(1, 1), (1, 2), (2, 1)])
    assert first.tolist() == again.tolist() != other.tolist()


@each_method
def test_stops_when_converged_and_reports_progress(method):
    task, fractions = Task(0), []
    scores = task.tune(method=method, max_rounds=30, progress=fractions.append).scores
    assert scores[0] == pytest.approx(task.score(START))
    assert len(fractions) == len(scores) < 30
    assert fractions == sorted(fractions) and fractions[-1] == 1


@each_method
def test_weights_that_decode_badly_are_not_returned(method):
    task = Task(0)
    start = np.array([0.6, -0.3, 0.1, 0, 1])

    def decode(weights):
        candidates = task.decode(weights)
        if np.allclose(weights, start):
            return candidates
        return candidates._replace(words=candidates.words._replace(words=np.zeros_like(candidates.words.words)))

    result = tune(decode, task.bleu, start, TUNABLE, TuneSettings(method=method, max_rounds=3), seed=1)
    assert result.scores[-1] == 0
    np.testing.assert_allclose(result.weights, start)


@each_method
def test_one_candidate_a_line_leaves_the_weights_alone(method):
    result = Task(0, lines=3, kbest=1).tune(method=method)
    np.testing.assert_allclose(result.weights[TUNABLE], START[TUNABLE] / START[TUNABLE].sum())


@each_method
def test_a_tiny_tuning_set_is_enough_to_improve(method):
    weights = Task(0, lines=10).tune(method=method).weights
    assert Task(1).score(weights) > 1.5 * Task(1).score(START)
