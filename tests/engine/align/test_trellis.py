from itertools import product

import numpy as np
import pytest

from indicmt.engine.align.trellis import FAR, REACH, Trellis, hmm_posteriors, model1_posteriors


def random_trellis(words, states):
    rng = np.random.default_rng(words * states)
    trellis = Trellis.allocate()
    trellis.signal[REACH:] = 1  # as a longer sentence would leave it
    trellis.emission[:words, 1 : states + 1] = rng.random((words, states))
    trellis.null[:words] = rng.random(words) / 4
    return trellis, rng.uniform(0.1, 1, FAR + 1).astype(np.float32)


def bucket(jump):
    return REACH + jump if abs(jump) <= REACH else FAR


def enumerate_alignments(trellis, words, states, jumps):
    """Posteriors and jump counts by summing over every alignment, in which 0 is the null word."""
    posterior, counts, total = np.zeros((words, states + 1)), np.zeros(FAR + 1), 0
    leaving = [sum(jumps[bucket(to - at)] for to in range(1, states + 1)) for at in range(states + 1)]
    for alignment in product(range(states + 1), repeat=words):
        weight, at, made = 1.0, 0, []
        for word, to in enumerate(alignment):
            if to == 0:
                weight *= float(trellis.null[word])
            else:
                made.append(bucket(to - at))
                weight *= float(jumps[made[-1]] / leaving[at] * trellis.emission[word, to])
                at = to
        weight *= float(jumps[bucket(states + 1 - at)])
        posterior[range(words), alignment] += weight
        np.add.at(counts, made, weight)
        total += weight
    return posterior[:, 1:] / total, counts / total


@pytest.mark.parametrize(("words", "states"), [(1, 1), (5, 2), (3, 15), (3, 16), (2, 40), (1, 255)])
def test_hmm_matches_enumeration(words, states):
    trellis, jumps = random_trellis(words, states)
    counts = np.zeros(FAR + 1, np.float32)
    hmm_posteriors(trellis, words, states, jumps, counts)
    expected_posterior, expected_counts = enumerate_alignments(trellis, words, states, jumps)
    np.testing.assert_allclose(trellis.posterior[:words, 1 : states + 1], expected_posterior, atol=1e-5)
    np.testing.assert_allclose(counts, expected_counts, atol=1e-5)


def test_model1_gives_every_state_the_same_prior():
    trellis, _ = random_trellis(3, 20)
    model1_posteriors(trellis, 3, 20)
    joint = trellis.emission[:3, 1:21] / 20
    expected = joint / (joint.sum(axis=1) + trellis.null[:3])[:, None]
    np.testing.assert_allclose(trellis.posterior[:3, 1:21], expected, rtol=1e-5)
