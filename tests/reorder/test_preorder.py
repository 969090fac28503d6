import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indicmt.normalize.enclosures import enclosures
from indicmt.reorder.preorder import Arrangement, reorder
from indicmt.reorder.rewrites import Rewrites, rewrite_data
from indicmt.reorder.rules import RuleSet, rule_data
from indicmt.reorder.trees import batch_heads, linearize
from indicmt.syntax.treebank import NO_HEAD, Forest, Sentence

FORMS = ["cat", "saw", "no", "not", "to", "who", "did", ",", ".", "?", "(", ")", '"', "<b>", "</b>", "@-@", "<number>"]
LABELS = ["nsubj", "obj", "obl", "nmod", "acl:relcl", "advcl", "advmod", "aux", "case", "conj", "det", "mark", "punct"]
RULES = [RuleSet.parse(rule_data(name), name) for name in ("generic", "hindi")]


class Shuffle:
    """Dependents in any order at all."""

    def __init__(self, seed):
        self.seed = seed

    def arrange(self, forest):
        heads = batch_heads(forest)
        return Arrangement(heads, np.random.default_rng(self.seed).integers(-3, 3, len(heads)).astype(float))


@st.composite
def trees(draw, forms=FORMS):
    """Any tree, projective or not."""
    size = draw(st.integers(0, 14))
    order = draw(st.permutations(range(size)))
    heads = [NO_HEAD] * size
    for number in range(1, size):
        heads[order[number]] = order[draw(st.integers(0, number - 1))]
    columns = (forms, ["VERB", "NOUN", "ADJ"], ["VBD", "VBG", "WP", "NN"], LABELS)
    words, upos, xpos, labels = (draw(st.lists(st.sampled_from(c), min_size=size, max_size=size)) for c in columns)
    return Sentence(words, upos, xpos, heads, labels)


orders = st.sampled_from(RULES) | st.builds(Shuffle, st.integers(0, 1000))


def places_of(sentence, order):
    return np.argsort(reorder(Forest.of([sentence]), order).origin).tolist()


def random_tree(text, seed):
    sentence, random = Sentence.of(text.split()), np.random.default_rng(seed)
    order = random.permutation(len(sentence.forms)).tolist()
    for number in range(1, len(order)):
        sentence.heads[order[number]] = order[random.integers(number)]
    return sentence


@given(st.lists(trees(), max_size=4), st.integers(0, 1000))
@settings(deadline=None, derandomize=True)
def test_linearize_walks_each_tree_in_rank_order(sentences, seed):
    heads, ranks = Shuffle(seed).arrange(Forest.of(sentences))

    def walk(word):
        dependents = sorted(np.flatnonzero(heads == word), key=ranks.__getitem__)
        yield from (below for dependent in dependents if ranks[dependent] < 0 for below in walk(dependent))
        yield word
        yield from (below for dependent in dependents if ranks[dependent] >= 0 for below in walk(dependent))

    expected = [word for root in np.flatnonzero(heads == NO_HEAD) for word in walk(root)]
    assert np.argsort(linearize(heads, ranks)).tolist() == expected


@given(st.lists(trees([*FORMS, "'", "“", "घर"]), max_size=4), orders)
@settings(deadline=None, derandomize=True, max_examples=200)
def test_no_word_is_lost_doubled_or_moved_to_another_sentence(sentences, order):
    forest = Forest.of(sentences)
    forms, lengths, origin, _ = reorder(forest, order)
    assert lengths.tolist() == [len(sentence.forms) for sentence in sentences]
    for start, length in zip(forest.heads.offsets, lengths, strict=False):
        assert sorted(origin[start : start + length]) == list(range(start, start + length))
    assert forms.strings() == [forest.forms.strings()[place] for place in origin]


@given(st.lists(trees([*FORMS, "'"]), min_size=2, max_size=4), st.sampled_from(RULES))
@settings(deadline=None, derandomize=True)
def test_a_sentence_does_not_depend_on_its_batch(sentences, rules):
    rewrites = Rewrites.parse(rewrite_data("negation"), "negation")
    alone = [word for one in sentences for word in reorder(Forest.of([one]), rules, rewrites).forms.strings()]
    assert reorder(Forest.of(sentences), rules, rewrites).forms.strings() == alone


@given(trees(), orders)
@settings(deadline=None, derandomize=True, max_examples=200)
def test_an_enclosure_keeps_its_words_between_its_marks(sentence, order):
    places = places_of(sentence, order)
    for opening, closing in enclosures(sentence.forms):
        assert sorted(places[opening : closing + 1]) == list(range(places[opening], places[closing] + 1))


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("a very well @-@ to @-@ do man came", "well @-@ to @-@ do"),
        ('a " cat " @-@ like ( pet ) came', '" cat " @-@ like'),
        ("the boys ' cat said ' mew ' twice", "' mew '"),
        ("the cat said “ mew ! ” twice", "“ mew ! ”"),
    ],
)
def test_pieces_stay_together_under_any_parse(text, piece):
    for seed in range(30):
        assert piece in " ".join(reorder(Forest.of([random_tree(text, seed)]), Shuffle(seed)).forms.strings())


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("- the cat saw it ? !", [0, 5, 6]),
        ('the cat saw it . "', [4, 5]),
        ("<markup> the cat saw it <markup>", [0, 5]),
        ('the cat said " I saw it .', [3, 7]),
        ('the cat said " I saw it . "', [3, 7, 8]),
    ],
)
def test_marks_at_edges_and_lone_marks_stay_under_any_parse(text, fixed):
    for seed in range(30):
        places = places_of(random_tree(text, seed), Shuffle(seed))
        assert [places[place] for place in fixed] == fixed


def test_unparsed_and_foreign_sentences_pass_through_and_are_counted():
    sentences = [Sentence.of(["too", "long"]), random_tree("राम ने <number> <number> आम खाए no", 1), Sentence.of(["hi"])]
    reordered = reorder(Forest.of(sentences), Shuffle(1), Rewrites.parse(rewrite_data("negation"), "negation"))
    assert reordered.origin.tolist() == list(range(10))
    assert reordered.skipped == 2
