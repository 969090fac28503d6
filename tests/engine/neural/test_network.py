"""The joint model's training, and its use in the search against a slow reading of the network."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from engine.search.test_decoder import OFFERED, WORDS, Rule, decode, derivations, features_of, phrase, random_system
from indicmt.engine.neural import examples
from indicmt.engine.neural.affiliation import affiliate
from indicmt.engine.neural.embeddings import NO_ROW, assign_rows
from indicmt.engine.neural.gradients import gradients
from indicmt.engine.neural.network import HISTORY, SOURCE_SLOTS
from indicmt.engine.neural.settings import NeuralSettings
from indicmt.engine.neural.training import initial_network, train_network
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search import features as f
from indicmt.engine.search.joint import JointModel
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN, RESERVED, UNKNOWN

SPELLINGS = [*RESERVED, "walked", "walking", "talked", "a", "the"]
VOCABULARIES = SPELLINGS, SPELLINGS


def corpus(random, lines):
    """Each target word is the source word before the one that it is linked to."""
    source = [phrase(random, 2, 8) for _ in range(lines)]
    links = [[place * LINK_BASE + place + 1 for place in range(len(line) - 1)] for line in source]
    return tuple(map(Sentences.from_lists, (source, [line[:-1] for line in source], links)))


def logprob(network, source, centre, before, word):
    def vector(rows, word):
        return sum(network.embeddings[row] for row in rows[word if word < len(rows) else UNKNOWN] if row != NO_ROW)

    nothing = np.zeros(network.embeddings.shape[1])
    inputs = []
    for start, end in SOURCE_SLOTS + centre:
        bag = [vector(network.source_rows, each) for place, each in enumerate(source) if start <= place < end]
        inputs.append(sum(bag) / len(bag) ** 0.5 if bag else nothing)
    history = [vector(network.target_rows, each) for each in reversed([BEGIN, *before])] + [nothing] * HISTORY
    hidden = np.maximum(np.concatenate(inputs + history[:HISTORY]) @ network.hidden + network.bias, 0)
    return network.priors[word if word < WORDS else UNKNOWN] + hidden @ network.projection @ vector(
        network.target_rows, word
    )


def test_an_unlinked_word_is_affiliated_with_its_neighbours():
    links = Sentences.from_lists([[LINK_BASE + 2, LINK_BASE + 3, LINK_BASE + 5, 3 * LINK_BASE + 1], [], []])
    found = affiliate(np.array([0, 5, 5, 6]), links)
    assert found.tolist() == [[3, 3], [3, 3], [1, 3], [1, 1], [1, 1], [0, 0]]


def test_rare_words_share_a_row_and_keep_their_affixes():
    rows = assign_rows(SPELLINGS, np.array([0, 0, 0, 1, 5, 1, 9, 0]), 10)
    unknown, begin, _, walked, walking, talked, a, the = rows
    assert unknown.tolist() == the.tolist() == [10, NO_ROW, NO_ROW, NO_ROW]
    assert walked[0] == talked[0] == 10 and len({10, begin[0], walking[0], a[0]}) == 4
    assert walked[1] == walking[1] > 10 and walked[3] == talked[3] > 10


def test_a_sample_holds_each_word_by_its_chance(monkeypatch):
    monkeypatch.setattr(examples, "SAMPLE", 3)
    random = np.random.default_rng(0)
    text = Sentences.from_lists([[3] * 500 + [4] * 16 + [5] * 16 + [6, 7]])
    lessons = examples.Lessons(
        initial_network(text, text, VOCABULARIES, random), text, text, Sentences.from_lists([[]]), random
    )
    drawn = np.array([lessons._sample() for _ in range(2000)])
    assert np.bincount(drawn.ravel())[3:] / 2000 == pytest.approx([1, 8 / 9, 8 / 9, 1 / 9, 1 / 9], abs=0.03)


def test_gradients_are_the_slopes_of_the_loss():
    random = np.random.default_rng(1)
    source, target, links = corpus(random, 3)
    network = initial_network(source, target, VOCABULARIES, random)
    (batch,) = islice(examples.Lessons(network, source, target, links, random), 1)
    found = gradients(network, batch)
    of_rows = np.zeros((len(network.embeddings) + 1, network.embeddings.shape[1]))
    np.add.at(of_rows, batch.rows, found.vectors[:, None])
    slopes = {"embeddings": of_rows[:-1], "hidden": found.hidden, "bias": found.bias, "projection": found.projection}
    for name, slope in slopes.items():
        step = (random.normal(size=slope.shape) / slope.size**0.5 + slope / np.linalg.norm(slope)) * 1e-3
        moved = [network._replace(**{name: np.float32(getattr(network, name) + each)}) for each in (step, -step)]
        higher, lower = (gradients(each, batch).loss for each in moved)
        assert (higher - lower) / 2 == pytest.approx((slope * step).sum(), rel=0.02), name


def test_it_learns_from_context_and_normalises_itself():
    random = np.random.default_rng(2)
    lines, settings = corpus(random, 500), NeuralSettings(epochs=100, max_words=20_000)
    network, seen = train_network(lines, VOCABULARIES, settings)
    assert 20_000 <= seen < 20_300
    for _ in range(10):
        source = phrase(random, 4, 4)
        chances = np.exp([logprob(network, source, 2, source[:1], word) for word in range(WORDS)])
        assert chances[source[1]] > 0.8 * chances[3:].sum() and 0.6 < chances[3:].sum() < 1.6


def jointly(seed, **settings):
    decoder, rules, random = random_system(seed, **settings)
    network = initial_network(*corpus(random, 9)[:2], VOCABULARIES, random)
    network = network._replace(embeddings=network.embeddings * 4, bias=random.normal(size=256).astype(np.float32))
    return replace(decoder, joint=JointModel(network, OFFERED)), rules, random


@pytest.mark.parametrize("seed", range(8))
def test_a_wide_beam_finds_the_exact_k_best(seed):
    decoder, rules, random = jointly(seed, distortion_limit=3)
    sentence = phrase(random, 3, 4)
    starts = range(len(sentence))
    options = [(at, rule) for at in starts for rule in rules if sentence[at : at + len(rule.source)] == rule.source]
    for at in set(starts) - {at for at, rule in options if len(rule.source) == 1}:
        options.append((at, Rule(sentence[at : at + 1], (sentence[at] + 100,), {f.UNKNOWN_WORDS: f.UNKNOWN_COST})))
    expected = []
    for derivation in derivations(options, len(sentence), 3):
        words, values = features_of(derivation, decoder)
        centres = [start + len(rule.source) - 1 for start, rule in derivation for _ in rule.target]
        for place, centre in enumerate(centres):
            values[OFFERED] += logprob(decoder.joint.network, sentence, centre, words[:place], words[place])
        expected.append(values @ decoder.weights)

    found = decode(decoder, [sentence], k=30, distinct=False)
    assert found.scores == pytest.approx(sorted(expected, reverse=True)[:30], abs=1e-3)
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-3)


def test_a_sentence_scores_the_same_in_any_batch():
    decoder, _, random = jointly(0, pop_limit=20)
    sentences = [phrase(random, 0, 30) for _ in range(12)]
    together = decode(decoder, sentences, jobs=2)
    assert together.scores.tolist() == [decode(decoder, [sentence]).scores[0] for sentence in sentences]
    lines = decode(decoder, sentences, k=5, lines=np.array([0, 4, 12]))
    assert lines.features @ decoder.weights == pytest.approx(lines.scores, abs=1e-2)
