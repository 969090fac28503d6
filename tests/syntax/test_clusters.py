from collections import Counter
from itertools import pairwise
from math import log

import numpy as np

from indicmt.engine.sentences import Sentences
from indicmt.syntax.clusters import cluster_words


def likelihood(sentences, cluster):
    bigrams = [pair for words in sentences for pair in pairwise([-1, *words, -1]) if pair[0] != pair[1]]
    classes = [*cluster, "boundary"]
    pairs = Counter((classes[first], classes[second]) for first, second in bigrams)
    singles = Counter(classes[first] for first, _ in bigrams)
    return sum(n * log(n) for n in pairs.values()) - 2 * sum(n * log(n) for n in singles.values())


def test_words_that_fill_one_slot_share_a_cluster():
    sentences = (np.random.default_rng(1).integers(5, size=(300, 3)) + np.array([0, 5, 10])).tolist()
    slots = cluster_words(Sentences.from_lists(sentences), 15, 3).reshape(3, 5)
    assert sorted(slots.tolist()) == [[0] * 5, [1] * 5, [2] * 5]


def test_no_single_move_makes_the_text_more_likely():
    random = np.random.default_rng(2)
    sentences = [random.integers(12, size=random.integers(7)).tolist() for _ in range(60)]
    cluster = cluster_words(Sentences.from_lists(sentences), 12, 4).tolist()
    moves = [[*cluster[:word], other, *cluster[word + 1 :]] for word in range(12) for other in range(4)]
    assert max(likelihood(sentences, moved) for moved in moves) <= likelihood(sentences, cluster) + 1e-6
