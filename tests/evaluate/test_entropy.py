"""Translation model entropy against a search over every segmentation."""

import math
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from indicmt.engine.arrays import owners
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences
from indicmt.evaluate.entropy import sentence_entropies

KNOWN, UNSEEN = [3, 4, 5], 9


@st.composite
def sentence_pairs(draw):
    """(source, target, links as (source position, target position)), over few words so that phrases recur."""
    source, target = (draw(st.lists(st.sampled_from(KNOWN), min_size=1, max_size=5)) for _ in range(2))
    links = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    return source, target, draw(st.sets(links, max_size=5))


def train(corpus):
    source, target = (Sentences.from_lists([pair[side] for pair in corpus]) for side in (0, 1))
    links = Sentences.from_lists([sorted(t * LINK_BASE + s for s, t in pair[2]) for pair in corpus])
    trained = train_phrase_table(source, target, links, RuleSettings(max_phrase_length=4))
    return trained.whole, trained.counts


def phrase_entropies(table, counts):
    translations = defaultdict(Counter)
    sources, targets = table.sources.spell(owners(table.first_rule)), table.targets.spell(table.target)
    for source, target, count in zip(sources.to_lists(), targets.to_lists(), counts.tolist(), strict=True):
        translations[tuple(source)][tuple(target)] += count
    return {
        source: -sum(count / seen.total() * math.log2(count / seen.total()) for count in seen.values())
        for source, seen in translations.items()
    }


def brute_force(sentence, entropies, epsilon):
    def bits(phrase):
        return entropies.get(tuple(phrase), -math.log2(epsilon) if len(phrase) == 1 else math.inf)

    inner = range(1, len(sentence))
    segmentations = ([0, *cuts, len(sentence)] for size in range(len(sentence)) for cuts in combinations(inner, size))
    return min((sum(bits(sentence[start:end]) for start, end in pairwise(cuts)) for cuts in segmentations), default=0)


@settings(max_examples=200)
@given(
    corpus=st.lists(sentence_pairs(), min_size=1, max_size=15),
    sentences=st.lists(st.lists(st.sampled_from([*KNOWN, *KNOWN, UNSEEN]), max_size=8), max_size=6),
    epsilon=st.sampled_from([1e-4, 0.3, 0.9]),  # under the last, a known word can cost more than an unknown one
)
@example(corpus=[([3], [4], {(0, 0)})], sentences=[[UNSEEN], []], epsilon=1e-4)
@example(corpus=[([3], [4], {(0, 0)})], sentences=[], epsilon=1e-4)
def test_entropy_is_the_least_over_all_segmentations(corpus, sentences, epsilon):
    table, counts = train(corpus)
    entropies = phrase_entropies(table, counts)
    expected = [brute_force(sentence, entropies, epsilon) for sentence in sentences]
    assert sentence_entropies(table, counts, Sentences.from_lists(sentences), epsilon) == pytest.approx(expected)


def test_a_phrase_resolves_its_words_but_never_spans_two_sentences():
    # Word 3 is 3 or 4 equally often, which is one bit. Before word 4, which is certain, it is always 3.
    table, counts = train([([3, 4], [3, 5], {(0, 0), (1, 1)}), ([3], [4], {(0, 0)})])
    sentences = Sentences.from_lists([[3, 4], [3], [4], [3, UNSEEN]])
    assert sentence_entropies(table, counts, sentences, 1 / 1024) == pytest.approx([0, 1, 0, 1 + 10])
