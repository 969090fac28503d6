import numpy as np
import pytest
from hypothesis import given

from indicmt.engine.sentences import Sentences
from indicmt.errors import IndicMTError
from indicmt.syntax.projective import projective
from trees import ancestors, is_projective_tree, random_trees


def lifted(heads):
    return projective(Sentences.from_lists([heads])).to_lists()[0]


def test_an_extraposed_phrase_is_lifted_to_the_verb():
    # a hearing starts today on it
    assert lifted([1, 2, -1, 2, 5, 1]) == [1, 2, -1, 2, 5, 2]


def test_later_roots_hang_from_the_first():
    assert lifted([1, -1, 3, -1]) == [1, -1, 3, 1]


@given(random_trees())
def test_arcs_only_climb_and_only_when_they_must(heads):
    result = lifted(heads)
    assert is_projective_tree(result)
    assert all(new in ancestors(heads, word) for word, new in enumerate(result))
    assert (result == heads) == is_projective_tree(heads)


@pytest.mark.parametrize("heads", [[1, 0], [-1, 2, 1], [0], [-1, 2], [-2]])
def test_what_is_not_a_tree_is_refused(heads):
    with pytest.raises(IndicMTError, match="Sentence 2 of the treebank is not a tree"):
        projective(Sentences.from_lists([[-1], heads]))


def test_a_long_chain_is_a_tree():
    heads = np.arange(-1, 99).tolist()
    assert lifted(heads) == heads
