from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.align.pairs import number_pairs
from indicmt.engine.sentences import Sentences

sentences = st.lists(st.integers(0, 5), min_size=1, max_size=5)


@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=6))
def test_each_distinct_pair_has_one_number(corpus):
    pairs, count = number_pairs(*map(Sentences.from_lists, zip(*corpus, strict=True)))
    cells = [pair for source, target in corpus for pair in product(source, target)]
    numbers = pairs.grids.words.tolist()
    assert set(numbers) == set(range(count))
    assert len(set(zip(cells, numbers, strict=True))) == len(set(cells)) == count
