from collections import defaultdict

import numpy as np
import pytest

from indicmt.engine.arrays import owners
from indicmt.engine.rules import triangulation
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import LEFTWARD, LINK_BASE, MONOTONE, SWAP
from indicmt.engine.rules.triangulation import triangulate
from indicmt.engine.sentences import Sentences


def trained(sources, targets, links, placeholders=(), **settings):
    coded = [sorted({target * LINK_BASE + source for source, target in line}) for line in links]
    corpus = map(Sentences.from_lists, (sources, targets, coded))
    return train_phrase_table(*corpus, RuleSettings(max_phrase_length=3, **settings), placeholders=placeholders)


def random_table(seed):
    random = np.random.default_rng(seed)
    sources, targets = random.integers(3, 8, (2, 60, 4)).tolist()
    return trained(sources, targets, random.integers(0, 4, (60, 3, 2)).tolist())


def rules_of(table):
    """(source, target) -> scores, links and reordering probabilities."""
    sources = map(tuple, table.sources.spell(owners(table.first_rule)).to_lists())
    targets = map(tuple, table.targets.spell(table.target).to_lists())
    links = [
        {divmod(link, LINK_BASE)[::-1] for link in own} for own in table.alignments.spell(table.alignment).to_lists()
    ]
    facts = zip(table.scores, links, np.exp(table.reorderings[table.reordering]), strict=True)
    return dict(zip(zip(sources, targets, strict=True), facts, strict=True))


@pytest.mark.parametrize("block", [50, 1 << 20])
def test_against_every_path(monkeypatch, block):
    monkeypatch.setattr(triangulation, "BLOCK", block)
    first, second = random_table(1), random_table(2)
    paths, onward = defaultdict(list), rules_of(second.whole)
    for (source, pivot), (scores, links, _) in rules_of(first.whole).items():
        for (other, target), (more, further, _) in onward.items():
            if other == pivot:
                joined = {(s, t) for s, p in links for q, t in further if p == q}
                paths[source, target].append((scores + more, joined))
    likeliest = {rule: max(own, key=lambda path: path[0].sum())[1] for rule, own in paths.items()}
    found = rules_of(triangulate(first, second, 10_000).whole)
    assert found.keys() == {rule for rule, links in likeliest.items() if links}
    for rule, (scores, links, reordering) in found.items():
        assert np.exp(scores) == pytest.approx(np.minimum(sum(np.exp(path[0]) for path in paths[rule]), 1), rel=1e-4)
        assert links == likeliest[rule]
        assert reordering.reshape(2, -1).sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_a_phrase_keeps_its_best_translations():
    first = trained([[3]], [[4]], [[(0, 0)]])
    second = trained([[4]] * 6, [[5], [6], [6], [7], [7], [7]], [[(0, 0)]] * 6)
    assert rules_of(triangulate(first, second, 2).whole).keys() == {((3,), (6,)), ((3,), (7,))}


def test_two_swaps_are_monotone():
    swapped = trained([[3, 4]] * 20, [[4, 3]] * 20, [[(0, 1), (1, 0)]] * 20)
    back = trained([[3, 4]] * 20, [[4, 3]] * 20, [[(0, 1), (1, 0)]] * 20)
    straight = trained([[3, 4]] * 20, [[3, 4]] * 20, [[(0, 0), (1, 1)]] * 20)
    for second, orientation in ((back, MONOTONE), (straight, SWAP)):
        _, _, reordering = rules_of(triangulate(swapped, second, 5).whole)[(3,), (3,)]
        assert reordering[:3].argmax() == orientation


def test_a_swap_turns_a_jump_round():
    hierarchical = {"reordering": "hier-mslr-bidirectional-fe"}
    # The word 3 comes after a jump to the right, and then its translation is swapped.
    jumped = trained([[5, 6, 3]] * 20, [[5, 3, 6]] * 20, [[(0, 0), (1, 2), (2, 1)]] * 20, **hierarchical)
    swapped = trained([[3, 4]] * 20, [[4, 3]] * 20, [[(0, 1), (1, 0)]] * 20, **hierarchical)
    for steps in ((jumped, swapped), (swapped, jumped)):
        _, _, reordering = rules_of(triangulate(*steps, 5).whole)[(3,), (3,)]
        assert reordering[:4].argmax() == LEFTWARD
        assert reordering.reshape(2, 4).sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_no_placeholder_is_linked_to_two():
    number, placeholders = 3, [(3, 3)]
    first = trained([[number, number]], [[number, 4, number]], [[(0, 0), (0, 1), (1, 2)]], placeholders)
    second = trained([[number, 4, number]], [[number, number]], [[(0, 0), (1, 1), (2, 1)]], placeholders)
    both = (number, number), (number, number)
    assert both in rules_of(triangulate(first, second, 5).whole)
    assert both not in rules_of(triangulate(first, second, 5, placeholders).whole)


def test_legs_that_share_no_phrase():
    first, second = trained([[3]], [[4]], [[(0, 0)]]), trained([[5]], [[6]], [[(0, 0)]])
    assert triangulate(first, second, 5).whole.size == 0
