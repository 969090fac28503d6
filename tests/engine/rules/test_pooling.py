"""Pooled alignments and the scores of reliability, against counting by hand."""

import math

import numpy as np
import pytest

from indicmt.engine.arrays import owners
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences

STRAIGHT, CROSSED, TANGLED = [0, LINK_BASE + 1], [1, LINK_BASE], [0, 1, LINK_BASE, LINK_BASE + 1]


def train(source, target, readings, smoothing="none", stems=()):
    """(count, scores) by phrase pair."""
    texts = (Sentences.from_lists(lines * len(readings)) for lines in (source, target))
    links = Sentences.from_lists([line for reading in readings for line in reading])
    table, counts = train_phrase_table(
        *texts, links, RuleSettings(smoothing=smoothing), readings=len(readings), stems=stems
    )
    sides = table.sources.spell(owners(table.first_rule)), table.targets.spell(table.target)
    pairs = zip(*(map(tuple, side.to_lists()) for side in sides), strict=True)
    return dict(zip(pairs, zip(counts.tolist(), table.scores.tolist(), strict=True), strict=True))


def test_alignments_that_agree_give_the_table_of_one():
    random = np.random.default_rng(1)
    source, target = random.integers(3, 12, (2, 200, 2)).tolist()
    links = [(STRAIGHT, CROSSED, TANGLED)[kind] for kind in random.integers(0, 3, 200)]
    stems = [np.arange(12, dtype=np.int32) // 2] * 2
    one, three = (train(source, target, [links] * copies, "kneser-ney", stems) for copies in (1, 3))
    assert three == {pair: (count, pytest.approx(scores, abs=1e-5)) for pair, (count, scores) in one.items()}


def test_a_pair_weighs_the_share_of_the_alignments_that_have_it():
    rules = train([[3, 4]], [[5, 6]], [[STRAIGHT], [CROSSED], [STRAIGHT]])
    assert {count for count, _ in rules.values()} == {1}
    direct = {target: math.exp(scores[2]) for (source, target), (_, scores) in rules.items() if source == (3,)}
    assert direct == pytest.approx({(5,): 2 / 3, (6,): 1 / 3})


def test_a_phrase_counts_where_it_gave_no_pair_but_not_across_lines():
    source, target = [[3, 4], [3, 4], [3, 4], [4, 3], [4, 4]], [[5, 6], [5, 6], [7, 6], [8, 8], [8, 8]]
    rules = train(source, target, [[STRAIGHT, STRAIGHT, TANGLED, TANGLED, TANGLED]], stems=[np.arange(9)] * 2)
    rarity, _, _, inverse, direct = rules[(3,), (5,)][1][4:]
    assert (rarity, math.exp(inverse), math.exp(direct)) == pytest.approx((-1 / 2, 2 / (2 + 1), 2 / (4 + 1)))
    assert math.exp(rules[(3, 4), (5, 6)][1][-1]) == pytest.approx(2 / (3 + 1))


def test_in_stems_the_probabilities_are_those_of_the_stemmed_text():
    source, target = np.random.default_rng(2).integers(3, 30, (2, 300, 2))
    stems, links = np.arange(30, dtype=np.int32) // 3 + 3, [[STRAIGHT] * 300]
    stemmed = train(stems[source].tolist(), stems[target].tolist(), links, "kneser-ney")
    for pair, (_, scores) in train(source.tolist(), target.tolist(), links, stems=[stems] * 2).items():
        _, expected = stemmed[tuple(tuple(stems[list(side)].tolist()) for side in pair)]
        assert scores[5:7] == pytest.approx(expected[0::2], abs=1e-5)


@pytest.mark.parametrize(
    "settings",
    [{"max_gaps": 2, "reliability": True}, {"max_gaps": 1, "pooled_stems": (3,)}, {"pooled_stems": (3,) * 7}],
)
def test_what_cannot_be_done_is_refused(settings):
    with pytest.raises(ValueError, match="pooled_stems"):
        RuleSettings(**settings)
