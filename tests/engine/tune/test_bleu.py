import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU

from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.bleu import Bleu

sentences = st.lists(st.integers(0, 3), max_size=9)


def spell(lines):
    return [" ".join(map(str, line)) for line in lines]


def statistics_of(hypotheses, references):
    bleu = Bleu([Sentences.from_lists(lines) for lines in references])
    return bleu, bleu.statistics(Sentences.from_lists(hypotheses), np.arange(len(hypotheses), dtype=np.int32))


@given(st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=6), st.integers(1, 2))
def test_equals_sacrebleu(rows, reference_count):
    hypotheses, *references = list(zip(*rows, strict=True))[: 1 + reference_count]
    bleu, statistics = statistics_of(hypotheses, references)
    scorer = BLEU(tokenize="none", effective_order=True)
    expected = scorer.corpus_score(spell(hypotheses), [spell(lines) for lines in references])
    assert statistics.sum(axis=0).tolist() == [*expected.counts, *expected.totals, expected.ref_len]
    assert bleu.score(statistics.sum(axis=0)) == pytest.approx(expected.score)


def test_hypotheses_may_come_in_any_order_and_hold_new_words():
    bleu = Bleu([Sentences.from_lists([[1, 2, 3], [3, 4]])])
    hypotheses = Sentences.from_lists([[3, 4], [3, 4], [3, 4], [900, 1, 2]])
    statistics = bleu.statistics(hypotheses, np.array([1, 0, 1, 0], np.int32))
    assert statistics[:, :2].tolist() == [[2, 1], [1, 0], [2, 1], [2, 1]]


def test_ranks_output_without_any_matching_four_gram():
    bleu, statistics = statistics_of([[1, 2, 3, 9, 5], [1, 2, 9, 9, 5], [9] * 5, []], [[[1, 2, 3, 4, 5]] * 4])
    better, worse, wrong, empty = bleu.score(statistics)
    assert better > worse > wrong == empty == 0
