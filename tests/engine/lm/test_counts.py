from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.lm.counts import count_ngrams
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN, END


@given(st.lists(st.lists(st.integers(3, 5), max_size=8), max_size=10), st.integers(1, 6))
def test_agrees_with_the_definition(text, order):
    seen = Counter(
        line[start : start + length]
        for line in ((BEGIN, *sentence, END) for sentence in text)
        for length in range(1, order + 1)
        for start in range(len(line) - length + 1)
    )
    preceded = Counter(ngram[1:] for ngram in seen)
    expected = {(word,): 0 for word in range(7)}
    expected |= {ngram: seen[ngram] if len(ngram) == order or ngram[0] == BEGIN else preceded[ngram] for ngram in seen}
    expected |= {(): 0, (BEGIN,): 0}

    counts = count_ngrams(Sentences.from_lists(text), 7, order)
    ngrams = list(map(tuple, counts.trie.spell(np.arange(counts.trie.size)).to_lists()))
    assert dict(zip(ngrams, counts.adjusted.tolist(), strict=True)) == expected
    assert [ngrams[node] for node in counts.suffix] == [ngram[1:] for ngram in ngrams]
    lengths = [length for length, nodes in enumerate(counts.orders, 1) for _ in ngrams[nodes]]
    assert lengths == [len(ngram) for ngram in ngrams[1:]]
