import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, Trie

WORDS = [0, 1, 2, 2**31 - 1]
texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=5), max_size=12)


def prefixes(sequences):
    """In breadth-first order."""
    found = {(), *(tuple(sequence[: end + 1]) for sequence in sequences for end in range(len(sequence)))}
    return sorted(map(list, found), key=lambda prefix: (len(prefix), prefix))


def contents(trie):
    return trie.spell(np.arange(trie.size)).to_lists()


@given(texts)
def test_holds_the_prefixes_breadth_first(text):
    trie, nodes = Trie.build(Sentences.from_lists(text))
    assert trie.spell(nodes).to_lists() == text
    assert contents(trie) == prefixes(text)
    assert (np.diff(trie.keys) > 0).all()


@given(texts, st.sampled_from(WORDS))
def test_children(text, word):
    trie, _ = Trie.build(Sentences.from_lists(text))
    held = prefixes(text)
    expected = [held.index([*prefix, word]) if [*prefix, word] in held else ABSENT for prefix in held]
    assert trie.children(np.arange(trie.size), np.full(trie.size, word)).tolist() == expected


@given(texts, texts)
def test_restrict(kept, dropped):
    trie, nodes = Trie.build(Sentences.from_lists(kept + dropped))
    smaller, renumbered = trie.restrict(nodes[: len(kept)])
    assert contents(smaller) == prefixes(kept)
    assert smaller.spell(renumbered).to_lists() == kept
