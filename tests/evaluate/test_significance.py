import numpy as np
import pytest

from indicmt.errors import IndicMTError
from indicmt.evaluate import significance
from indicmt.evaluate.metrics import METRICS, line_statistics, score, scores_of
from indicmt.evaluate.significance import paired_bootstrap

REFERENCES = [" ".join(f"w{line}x{place}" for place in range(10)) for line in range(60)]


def translation(errors, seed):
    """The references, with about this share of their words wrong."""
    random = np.random.default_rng(seed)
    return [" ".join("no" if random.random() < errors else word for word in line.split()) for line in REFERENCES]


def runs(*outputs, metric="bleu"):
    return np.array([line_statistics(output, [REFERENCES], metric) for output in outputs])


def made_up(random, quality):
    """BLEU's counts for lines of 20 words, each n-gram of which is right with its line's probability."""
    totals = np.tile([20, 19, 18, 17], (len(quality), 1))
    return np.hstack([totals[:, [0, 0]], random.binomial(totals, quality[:, None]), totals])[None]


@pytest.mark.parametrize("metric", METRICS)
def test_line_statistics_add_up_to_the_score(metric):
    output = [line.upper() + "!" for line in translation(0.3, 1)[:8]]  # so that the folding counts
    totals = np.sum(line_statistics(output, [REFERENCES[:8]], metric), axis=0)
    assert scores_of([totals.tolist()], metric) == [score(output, [REFERENCES[:8]], [metric])[metric].value]


@pytest.mark.parametrize("metric", ["bleu", "chrf++"])
def test_identical_outputs_do_not_differ(metric):
    same = runs(translation(0.3, 1), translation(0.5, 2), metric=metric)
    assert paired_bootstrap(same, same, metric) == (0, 0, 1)


@pytest.mark.parametrize("metric", ["bleu", "chrf++"])
def test_a_clear_gain_is_the_difference_of_mean_scores_and_is_significant_either_way(metric):
    worse, better = ([translation(errors, seed) for seed in (1, 2)] for errors in (0.4, 0.2))
    means = [np.mean([score(run, [REFERENCES], [metric])[metric].value for run in each]) for each in (worse, better)]
    worse, better = runs(*worse, metric=metric), runs(*better, metric=metric)
    difference = paired_bootstrap(worse, better, metric)
    assert difference.gain == pytest.approx(means[1] - means[0])
    assert difference.is_significant and 0 < difference.margin < difference.gain
    assert paired_bootstrap(better, worse, metric) == difference._replace(gain=-difference.gain)


@pytest.mark.parametrize("lines", [1, 5])
def test_a_few_lines_prove_nothing(lines):
    assert not paired_bootstrap(
        runs(translation(0.9, 1))[:, :lines], runs(REFERENCES)[:, :lines], "bleu"
    ).is_significant


def test_one_lucky_seed_is_not_significant():
    usual, lucky = translation(0.4, 1), translation(0.1, 1)
    assert paired_bootstrap(runs(usual), runs(lucky), "bleu").is_significant
    assert not paired_bootstrap(runs(usual, usual, usual), runs(usual, lucky, usual), "bleu").is_significant


def test_equal_systems_are_told_apart_at_the_stated_rate_and_pairing_finds_a_small_gain(monkeypatch):
    monkeypatch.setattr(significance, "RESAMPLES", 100)
    random = np.random.default_rng(1)

    def found(gain, trials):
        qualities = random.uniform(0.05, 0.9, (trials, 100))  # lines vary far more than the systems do
        pairs = ((made_up(random, quality), made_up(random, quality + gain)) for quality in qualities)
        return np.mean([paired_bootstrap(*pair, "bleu").is_significant for pair in pairs])

    assert 0.01 < found(0, 150) < 0.1
    assert found(0.03, 20) > 0.8


def test_unequal_test_sets_are_refused():
    with pytest.raises(IndicMTError, match="same test lines"):
        paired_bootstrap(runs(REFERENCES), runs(REFERENCES)[:, 1:], "bleu")
