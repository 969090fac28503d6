"""Anchors against a reading of the definition, one sentence at a time."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.align.anchors import anchor
from indicmt.engine.sentences import Sentences


@st.composite
def sentence_pairs(draw):
    """The marks of both sides, then their links."""
    marks = [draw(st.lists(st.sampled_from([0, 0, 1, 2, 2**31 - 1]), min_size=1, max_size=5)) for _ in range(2)]
    links = [[draw(st.integers(-1, len(marks[1 - side]) - 1)) for _ in marks[side]] for side in range(2)]
    return (*marks, *links)


def anchored(corpus):
    source, target, *links = (Sentences.from_lists([pair[part] for pair in corpus]) for part in range(4))
    anchor(source, target, links[0].words, links[1].words)
    return [side.to_lists() for side in links]


def expected(marks, other, links):
    partners = {mark: other.index(mark) for mark in marks if mark and marks.count(mark) == other.count(mark) == 1}
    freed = np.where(np.not_equal(marks, 0) & np.isin(links, list(partners.values())), -1, links)
    return [partners.get(mark, link) for mark, link in zip(marks, freed.tolist(), strict=True)]


def test_numbers_that_change_places_are_linked_by_value():
    assert anchored([([7, 0, 9], [9, 0, 7], [0, 1, 2], [0, 1, 2])]) == [[[2, 1, 0]], [[2, 1, 0]]]


@given(st.lists(sentence_pairs(), min_size=1, max_size=5))
def test_lone_marks_are_linked_and_their_rivals_unlinked(corpus):
    assert anchored(corpus) == [
        [expected(source, target, links) for source, target, links, _ in corpus],
        [expected(target, source, links) for source, target, _, links in corpus],
    ]
