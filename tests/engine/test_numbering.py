import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.numbering import group, number_ngrams, pair_keys
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie

# Keys that differ only in their top bits, or only in their bottom ones, need both digits of the radix sort.
keys = st.builds(lambda high, low: high << 60 | low, st.integers(0, 7), st.integers(0, 3)) | st.integers(0, 2**63 - 1)


@given(st.lists(keys, max_size=60) | st.lists(st.integers(0, 3)))
def test_group_agrees_with_numpy(values):
    values = np.array(values, np.int64)
    groups = group(values)
    _, firsts, numbers, counts = np.unique(values, return_index=True, return_inverse=True, return_counts=True)
    assert groups.members.tolist() == np.argsort(values, kind="stable").tolist()
    assert groups.firsts().tolist() == firsts.tolist()
    assert groups.numbers().tolist() == numbers.tolist()
    assert np.diff(groups.offsets).tolist() == counts.tolist()


@given(st.lists(st.tuples(st.integers(0, 2**31 - 1), st.integers(0, 2**31 - 1)), unique=True))
def test_pair_keys_sort_as_pairs_do(pairs):
    major, minor = np.array(sorted(pairs), np.int32).reshape(-1, 2).T
    assert (np.diff(pair_keys(major, minor)) > 0).all()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), max_size=40))
def test_number_ngrams_builds_the_trie_of_all_within_reach(tokens):
    words = [word for word, _ in tokens]
    reach = [min(length, len(words) - start) for start, (_, length) in enumerate(tokens)]
    trie, nodes = number_ngrams(np.array(words, np.int32), np.array(reach, np.int32))
    ngrams = [words[p : p + n] if n <= reach[p] else [] for n, p in np.ndindex(nodes.shape)]
    expected_trie, expected_nodes = Trie.build(Sentences.from_lists(ngrams))
    assert trie.keys.tolist() == expected_trie.keys.tolist()
    assert nodes.ravel().tolist() == expected_nodes.tolist()
