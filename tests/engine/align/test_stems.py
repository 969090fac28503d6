import pytest

from indicmt.engine.align.stems import stem
from indicmt.engine.sentences import Sentences

WORDS = ["walk", "Walked", "walking", "wall", "लड़का", "लड़कों", "Walk"]


@pytest.mark.parametrize(
    ("length", "classes"), [(4, [0, 0, 0, 3, 4, 4, 0]), (3, [0, 0, 0, 0, 4, 4, 0]), (0, [0, 1, 2, 3, 4, 5, 0])]
)
def test_words_that_begin_alike_share_an_id(length, classes):
    first, empty, last = stem(Sentences.from_lists([range(len(WORDS)), [], [3]]), WORDS, length).to_lists()
    assert [first.index(word) for word in first] == classes
    assert (empty, last) == ([], [first[3]])
