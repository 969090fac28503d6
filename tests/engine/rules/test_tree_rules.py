"""Binarised trees, GHKM rules and joins, against short references."""

from itertools import combinations, pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.rules.binarized import AFTER, BEFORE, binarize
from indicmt.engine.rules.ghkm import MAX_GAPS, MAX_SOURCE, MAX_TARGET, LabelledSpans, find_tree_rules
from indicmt.engine.rules.join_order import likeliest_places
from indicmt.engine.rules.joins import AMID, KEPT, SWAPPED, count_joins
from indicmt.engine.rules.links import index_links
from indicmt.engine.rules.occurrences import NO_GAP
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences
from indicmt.syntax.projective import projective
from trees import ancestors, random_trees

projective_trees = random_trees().map(lambda heads: projective(Sentences.from_lists([heads])).words.tolist())
HE_EATS_THE_RED_APPLES = binarize(Sentences.from_lists([[1, -1, 4, 4, 1]]))


def node_spans(heads):
    """The spans that hold one word's head outside them, and whole subtrees of its dependents besides."""
    for start, end in combinations(range(len(heads) + 1), 2):
        tops = [word for word in range(start, end) if not start <= heads[word] < end]
        outside = [word for word in range(len(heads)) if not start <= word < end]
        if len(tops) == 1 and not any(start <= heads[word] < end and heads[word] != tops[0] for word in outside):
            yield start, end


@given(projective_trees, projective_trees)
def test_the_nodes_are_every_head_with_its_nearest_dependents(first, second):
    nodes = binarize(Sentences.from_lists([first, second]))
    later = [(start + len(first), end + len(first)) for start, end in node_spans(second)]
    assert sorted(zip(nodes.start.tolist(), nodes.end.tolist(), strict=True)) == [*node_spans(first), *later]
    for word in range(len(first)):
        below = sum(word in ancestors(first, other) for other in range(len(first)))
        assert (nodes.end - nodes.start)[nodes.complete[word]] == below + 1


def reference_rules(spans, links):
    frontier = {}
    for start, end in spans:
        own = [t for t, s in links if start <= s < end]
        if own and all(start <= s < end for t, s in links if min(own) <= t <= max(own)):
            frontier[start, end] = max(own) + 1 - min(own)
    for whole, count in product(frontier, range(1, MAX_GAPS + 1)):
        within = [span for span in sorted(frontier) if whole[0] <= span[0] and span[1] <= whole[1] and span != whole]
        for gaps in combinations(within, count):
            if (
                all(left[1] <= right[0] for left, right in pairwise(gaps))
                and not any(left[1] == right[0] and (left[0], right[1]) in within for left, right in pairwise(gaps))
                and whole[1] - whole[0] - sum(end - start - 1 for start, end in gaps) <= MAX_SOURCE
                and frontier[whole] - sum(frontier[gap] - 1 for gap in gaps) <= MAX_TARGET
            ):
                yield whole, gaps


@given(projective_trees, st.data())
def test_rules_are_frontier_nodes_with_frontier_nodes_cut_out(heads, data):
    shifts = data.draw(st.lists(st.sampled_from([0, 0, 1, 3, None]), min_size=len(heads), max_size=len(heads)))
    links = sorted((2 * word + shift, word) for word, shift in enumerate(shifts) if shift is not None)
    sides = [range(len(heads))], [range(2 * len(heads) + 2)], [[t * LINK_BASE + s for t, s in links]]
    nodes = binarize(Sentences.from_lists([heads]))
    labels = np.ones(len(nodes.head), np.int32)
    corpus = index_links(*map(Sentences.from_lists, sides))
    rules = find_tree_rules(corpus, LabelledSpans(nodes.start, nodes.end, labels * 2, labels, labels * 0))
    spans = rules.spans[["source_start", "source_end"]].tolist()
    found = [
        (spans[whole], tuple(spans[gap] for gap in gaps if gap != NO_GAP))
        for whole, gaps in zip(rules.whole, rules.gaps, strict=True)
    ]
    assert sorted(found) == sorted(reference_rules(node_spans(heads), links))
    assert (rules.labels[rules.whole] == 2).all() and (rules.labels[rules.gaps[:, 0]] == 1).all()


def test_a_stray_link_does_not_hide_a_swap():
    nodes = HE_EATS_THE_RED_APPLES
    sides = count_joins(nodes, np.array([0, 3, 9, 1, 2], np.float32))  # he red apples eats, with "the" far off
    outcomes = {
        (dependent, nodes.start[partial], nodes.end[partial]): outcome
        for side in sides
        for dependent, partial, outcome in zip(*side, strict=True)
    }
    assert outcomes == {
        (0, 1, 2): KEPT,
        (0, 1, 5): KEPT,
        (2, 3, 5): SWAPPED,
        (3, 4, 5): KEPT,
        (4, 1, 2): SWAPPED,
        (4, 0, 2): AMID,  # between "he" and "eats"
    }


def test_the_likeliest_order_takes_the_best_binarisation():
    nodes = HE_EATS_THE_RED_APPLES
    scores = np.zeros((2, len(nodes.head), 2))
    scores[BEFORE, :, KEPT] = 1
    scores[AFTER, :, SWAPPED] = np.where(nodes.start == 1, 2, 1)
    assert np.argsort(likeliest_places(nodes, scores)).tolist() == [0, 2, 3, 4, 1]
    scores[AFTER, :, SWAPPED] = np.where(nodes.start == 1, 1, 2)
    assert np.argsort(likeliest_places(nodes, scores)).tolist() == [2, 3, 4, 0, 1]
