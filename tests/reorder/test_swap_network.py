from itertools import combinations, pairwise

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from indicmt.engine.sentences import Sentences
from indicmt.reorder.swap_model import SwapModel
from indicmt.reorder.swap_network import gradients, swap_odds, train_network
from indicmt.syntax.treebank import Column


def test_gradients_are_the_slopes_of_the_cross_entropy():
    random = np.random.default_rng(1)
    text = Sentences(random.integers(1, 6, 12).astype(np.int32), np.array([0, 7, 12]))
    parts, positions = np.arange(6, dtype=np.int32)[:, None], random.integers(0, 5, 12).astype(np.float32)
    positions[3] = np.nan
    network = train_network(parts, text, positions)

    def loss():
        chances = 1 / (1 + np.exp(-swap_odds(network, parts, text).astype(float)))
        pairs = [pair for start, end in pairwise(text.offsets) for pair in combinations(range(start, end), 2)]
        leads = [(positions[a] - positions[b], chances[a, b - a - 1]) for a, b in pairs]
        return -sum(np.log(chance if lead > 0 else 1 - chance) for lead, chance in leads if abs(lead) > 0)

    rows, slopes = gradients(network, parts, text, positions)
    embeddings = np.zeros_like(network.embeddings)
    np.add.at(embeddings, rows[:, 0], slopes.embeddings)
    for weights, slope in zip(network, slopes._replace(embeddings=embeddings), strict=True):
        step = slope * np.float32(1e-3 / np.linalg.norm(slope))
        weights += step
        above = loss()
        weights -= 2 * step
        assert above - loss() == pytest.approx(2 * (step * slope).sum(), rel=0.03)
        weights += step


def test_unseen_words_are_placed_by_their_endings():
    """The language's verbs end in -ta and come last, and go to the second place."""
    random, words, positions, offsets = np.random.default_rng(1), [], [], [0]
    for count in random.integers(2, 6, 1500):
        words += [*(f"{stem}ko" for stem in random.integers(0, 300, count)), f"{random.integers(300)}ta", "."]
        positions += [0, *range(2, count + 1), 1, count + 1]
        offsets.append(len(words))
    model = SwapModel.learn(Column.of(words), np.array(offsets), np.array(positions, np.float32))
    odds = model.odds(Column.of(["ako", "bko", "cko", "dta", ".", "eko", "fta", "."]), np.array([0, 5, 5, 8]))
    assert np.argwhere(odds > 0).tolist() == [[1, 1], [2, 0]]
    assert not odds[4].any() and not len(model.odds(Column.of([]), np.array([0])))
    assert model.is_sound() and not SwapModel([*model.parts, "=more"], model.network).is_sound()


def random_text(lines):
    random = np.random.default_rng(1)
    text = Sentences.from_lists([random.integers(1, 50, random.integers(1, 60)).tolist() for _ in range(lines)])
    return np.arange(50, dtype=np.int32)[:, None], text, random.integers(0, 30, len(text.words)).astype(np.float32)


def test_a_sentence_has_the_same_odds_in_any_batch():
    parts, text, positions = random_text(40)
    network = train_network(parts, text, positions)
    alone = [swap_odds(network, parts, text.take(np.array([row]))) for row in range(text.size)]
    assert np.array_equal(np.concatenate(alone), swap_odds(network, parts, text))


def test_training_does_not_depend_on_the_threads_of_blas():
    networks = []
    for threads in (1, 2):
        with threadpool_limits(threads, "blas"):
            networks.append(train_network(*random_text(64)))
    assert all(map(np.array_equal, *networks))
