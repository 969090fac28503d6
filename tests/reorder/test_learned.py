import json
import random
from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indicmt.errors import IndicMTError
from indicmt.reorder.learned import LearnedOrder, learn_order
from indicmt.reorder.preorder import Arrangement, reorder
from indicmt.reorder.trees import batch_heads
from indicmt.syntax.treebank import NO_HEAD, Forest, Sentence

NOUNS = ["king", "river", "goat", "house", "child", "field"]


class HeadLast:
    """Rules that put every dependent before its head."""

    def arrange(self, forest):
        heads = batch_heads(forest)
        return Arrangement(heads, np.full(len(heads), -1.0))


def toy_pair(draw):
    """An English tree and its words' places in a toy language.

    That has subject, oblique, object, verb; postpositions; and "red", but not "old", after its noun.
    """
    rows = []

    def add(form, tag, head, label):
        rows.append([form, tag, tag, head, label])
        return len(rows) - 1

    def noun_phrase(label, preposition=None):
        adjective = draw.choice([None, "red", "old"])
        noun = len(rows) + bool(preposition) + bool(adjective)
        case = [add(preposition, "ADP", noun, "case")] if preposition else []
        modifier = [add(adjective, "ADJ", noun, "amod")] if adjective else []
        add(draw.choice(NOUNS), "NOUN", None, label)
        return ([noun, *modifier] if adjective == "red" else [*modifier, noun]) + case

    subject = noun_phrase("nsubj")
    verb = add(draw.choice(["sees", "takes", "finds"]), "VERB", NO_HEAD, "root")
    thing = noun_phrase("obj")
    oblique = noun_phrase("obl", draw.choice(["in", "near"])) if draw.random() < 0.6 else []
    forms, upos, xpos, heads, labels = map(list, zip(*rows, strict=True))
    tree = Sentence(forms, upos, xpos, [verb if head is None else head for head in heads], labels)
    return tree, np.argsort([*subject, *oblique, *thing, verb])


def toy_corpus(size, seed):
    draw = random.Random(seed)
    trees, positions = zip(*(toy_pair(draw) for _ in range(size)), strict=True)
    return Forest.of(trees), np.concatenate(positions).astype(np.float32)


def noisy(positions):
    """A fifth of the links are lost, and a tenth are wrong."""
    generator = np.random.default_rng(1)
    luck = generator.random(len(positions))
    return np.select([luck < 0.2, luck < 0.3], [nan, generator.permutation(positions)], positions)


@pytest.fixture(scope="module")
def order():
    return learn_order(*toy_corpus(1000, seed=1), None)


@pytest.mark.parametrize("rules", [None, HeadLast()])
def test_a_toy_language_is_learnt_from_noisy_links(rules):
    forest, positions = toy_corpus(3000, seed=1)
    learnt = learn_order(forest, noisy(positions), rules)
    unseen, expected = toy_corpus(100, seed=2)
    assert expected[reorder(unseen, learnt).origin].tolist() == [
        n for size in unseen.heads.lengths for n in range(size)
    ]


def test_one_sentence_does_not_overrule_the_rules():
    learnt = learn_order(*toy_corpus(1, seed=1), HeadLast())
    unseen, _ = toy_corpus(50, seed=2)
    assert np.array_equal(reorder(unseen, learnt).origin, reorder(unseen, HeadLast()).origin)


def test_without_links_or_rules_nothing_moves():
    forest, positions = toy_corpus(50, seed=1)
    learnt = learn_order(forest, np.full_like(positions, nan), None)
    assert reorder(forest, learnt).origin.tolist() == list(range(len(positions)))


def test_the_same_seed_gives_the_same_weights(order):
    assert np.array_equal(order.weights, learn_order(*toy_corpus(1000, seed=1), None).weights)


def test_a_sentence_is_ordered_alike_in_any_batch(order):
    forest, _ = toy_corpus(20, seed=3)
    alone = [form for tree in forest.sentences() for form in reorder(Forest.of([tree]), order).forms.strings()]
    assert alone == reorder(forest, order).forms.strings()


@st.composite
def any_tree(draw):
    size = draw(st.integers(0, 12))
    words, heads = draw(st.permutations(range(size))), [NO_HEAD] * size
    for number in range(1, size):
        heads[words[number]] = draw(st.sampled_from(words[:number]))
    labels = draw(st.lists(st.sampled_from(["obj", "obl", "case", "amod"]), min_size=size, max_size=size))
    return Sentence([f"w{word}" for word in range(size)], ["NOUN"] * size, ["NOUN"] * size, heads, labels)


@settings(deadline=None, max_examples=50)
@given(trees=st.lists(any_tree(), max_size=4))
def test_no_word_is_lost_or_doubled(order, trees):
    forms = iter(reorder(Forest.of(trees), order).forms.strings())
    assert [sorted(next(forms) for _ in tree.forms) for tree in trees] == [sorted(tree.forms) for tree in trees]


def test_a_saved_order_is_the_same_and_holds_no_text(order, tmp_path):
    order.save(tmp_path)
    assert np.array_equal(LearnedOrder.load(tmp_path, None).weights, order.weights)
    assert json.loads((tmp_path / "order.json").read_bytes()).keys() == {"format"}
    with np.load(tmp_path / "swaps.npz") as stored:
        assert all(np.issubdtype(array.dtype, np.number) for array in stored.values())


@pytest.mark.parametrize(("name", "content"), [("order.json", '{"format": 0}'), ("order.json", ""), ("swaps.npz", "")])
def test_a_damaged_or_outdated_order_is_refused(order, tmp_path, name, content):
    order.save(tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(IndicMTError, match="model again"):
        LearnedOrder.load(tmp_path, None)
