"""Rules with gaps, worked out by hand."""

import numpy as np
import pytest

from indicmt.engine.arrays import owners
from indicmt.engine.rules.extraction import SPAN
from indicmt.engine.rules.gaps import ANY, GAP, HEAD
from indicmt.engine.rules.grammar import train_grammar
from indicmt.engine.rules.links import index_links
from indicmt.engine.rules.occurrences import NO_GAP, Occurrences
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


def rules_of(trained):
    """{(source, target): (probabilities, links, count)}"""
    table = trained.whole
    sides = table.sources.spell(owners(table.first_rule)), table.targets.spell(table.target)
    pairs = zip(*(map(tuple, side.to_lists()) for side in sides), strict=True)
    links = table.alignments.spell(table.alignment).to_lists()
    return dict(
        zip(pairs, zip(np.exp(table.scores).tolist(), links, trained.counts.tolist(), strict=True), strict=True)
    )


def train(placeholders=()):
    """10 11 12 13 -> 23 22 20 21 24, where 24 has no link."""
    links = [3, LINK_BASE + 2, 2 * LINK_BASE, 3 * LINK_BASE + 1]
    corpus = index_links(*(Sentences.from_lists([line]) for line in ([10, 11, 12, 13], [23, 22, 20, 21, 24], links)))
    spans = np.array([(0, 0, 4, 0, 4), (0, 0, 4, 0, 5), (0, 0, 2, 2, 4), (0, 3, 4, 0, 1), (0, 2, 3, 1, 2)], SPAN)
    occurrences = Occurrences(
        spans,
        labels=np.array([7, 7, 8, ANY, ANY], np.int32),
        whole=np.array([0, 1, 0, 4], np.int32),
        gaps=np.array([[2, 3, NO_GAP], [2, 3, NO_GAP], [2, 4, 3], [NO_GAP] * 3], np.int32),
        weights=np.array([0.75, 0.25, 1, 1], np.float32),
    )
    return rules_of(train_grammar(corpus, occurrences, "none", placeholders=placeholders))


def test_gaps_labels_links_and_weights():
    source, link = (GAP + 8, 12, GAP, HEAD + 7), [LINK_BASE + 1]
    assert train() == {
        (source, (GAP + 1, 22, GAP)): (pytest.approx([1, 1, 0.75, 1]), link, 1),
        (source, (GAP + 1, 22, GAP, 24)): (pytest.approx([1, 1, 0.25, 1]), link, 1),
        ((GAP + 8, GAP, GAP, HEAD + 7), (GAP + 2, GAP + 1, GAP)): (pytest.approx([1, 1, 1, 1]), [], 1),
        ((12,), (22,)): (pytest.approx([1, 1, 1, 1]), [0], 1),
    }


def test_no_rule_invents_a_placeholder():
    assert set(train()) - set(train([(99, 24)])) == {((GAP + 8, 12, GAP, HEAD + 7), (GAP + 1, 22, GAP, 24))}
