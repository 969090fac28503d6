import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.sentences import Sentences

texts = st.lists(st.lists(st.integers(0, 2**31 - 1), max_size=5), max_size=8)


@given(texts)
def test_lists_round_trip(text):
    sentences = Sentences.from_lists(text)
    assert sentences.to_lists() == text
    assert (sentences.size, sentences.lengths.tolist()) == (len(text), list(map(len, text)))
    assert (sentences.words.dtype, sentences.offsets.dtype) == (np.int32, np.int64)


@given(texts, texts)
def test_concatenate(first, second):
    assert (
        Sentences.concatenate([Sentences.from_lists(first), Sentences.from_lists(second)]).to_lists() == first + second
    )


@given(texts.filter(len), st.data())
def test_take_by_number_and_by_mask(text, data):
    rows = data.draw(st.lists(st.integers(0, len(text) - 1)))
    sentences = Sentences.from_lists(text)
    assert sentences.take(np.array(rows, np.int64)).to_lists() == [text[row] for row in rows]
    assert sentences.take(np.isin(np.arange(len(text)), rows)).to_lists() == [text[row] for row in sorted(set(rows))]


def test_join():
    sentences = Sentences.from_lists([[3], [4, 5], [], [6]])
    assert sentences.join(np.array([0, 2, 2, 4])).to_lists() == [[3, 4, 5], [], [6]]
