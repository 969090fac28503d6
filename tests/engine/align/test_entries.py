from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.align.entries import complete_links
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


@st.composite
def pairs(draw):
    """(source length, target length, set of (source position, target position), whether it is an entry)."""
    lengths = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    return *lengths, draw(st.sets(st.sampled_from(list(product(*map(range, lengths)))))), draw(st.booleans())


def coded(links):
    return sorted(t * LINK_BASE + s for s, t in links)


def completed(source, target, links, entry):
    sources, targets = {s for s, _ in links}, {t for _, t in links}
    cells = product(range(source), range(target))
    return links | {(s, t) for s, t in cells if entry and (s not in sources or t not in targets)}


@given(st.lists(pairs(), min_size=1, max_size=5))
def test_unlinked_words_of_entries_are_linked_to_the_whole_other_side(corpus):
    source, target = (Sentences.from_lists([[3] * pair[side] for pair in corpus]) for side in (0, 1))
    links = Sentences.from_lists([coded(pair[2]) for pair in corpus])
    result = complete_links(source, target, links, np.array([pair[3] for pair in corpus]))
    assert result.to_lists() == [coded(completed(*pair)) for pair in corpus]
