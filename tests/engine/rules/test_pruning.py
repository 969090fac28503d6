import numpy as np
import pytest

from indicmt.engine.arrays import owners
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.pruning import ALWAYS_KEPT, balanced, fitting
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


@pytest.fixture(scope="module")
def trained():
    """A table, its counts, and each rule's two sides."""
    random = np.random.default_rng(0)
    source, target = ([random.integers(3, 7, 9).tolist() for _ in range(30)] for _ in range(2))
    links = [[place * LINK_BASE + place for place in range(9)]] * 35
    corpus = (Sentences.from_lists(lines) for lines in (source + source[:5], target + target[:5], links))
    table, counts = train_phrase_table(*corpus, RuleSettings())
    return table, counts, table.sources.spell(owners(table.first_rule)), table.targets.spell(table.target)


def test_balanced_rules_have_each_mark_equally_often_on_both_sides(trained):
    table, _, sources, targets = trained
    marks = [(3, 4), (5, 5)]
    sides = zip(sources.to_lists(), targets.to_lists(), strict=True)
    expected = [all(source.count(a) == target.count(b) for a, b in marks) for source, target in sides]
    assert balanced(table, marks).tolist() == expected
    assert 0 < sum(expected) < len(expected)


@pytest.mark.parametrize("longest", [7, 5, ALWAYS_KEPT])
def test_singletons_go_longest_first_until_the_table_fits(trained, longest):
    table, counts, sources, _ = trained
    expected = (counts > 1) | (sources.lengths <= longest)
    budget, everything = table.take(np.flatnonzero(expected)).bytes, np.ones(table.size, bool)
    assert fitting(table, counts, everything, budget).tolist() == expected.tolist()
    assert (fitting(table, counts, everything, budget - 1).sum() < expected.sum()) == (longest > ALWAYS_KEPT)
