from hypothesis import given, strategies

from indicmt.syntax.elision import without_nulls
from indicmt.syntax.treebank import Sentence
from trees import ancestors, random_trees


def sentence(forms, heads, labels):
    return Sentence(forms, forms, forms, heads, labels)


def test_the_last_word_below_a_null_takes_its_place():
    before = sentence(["राम", "NULL", "श्याम", ",", "आए"], [1, 4, 1, 1, -1], ["ccof", "k1", "ccof", "rsym", "main"])
    assert without_nulls(before) == sentence(["राम", "श्याम", ",", "आए"], [1, 3, 1, -1], ["ccof", "k1", "rsym", "main"])
    assert before.heads == [1, 4, 1, 1, -1]


@given(random_trees(), strategies.randoms())
def test_the_other_words_stay_one_tree(heads, random):
    forms = [random.choice(["NULL", f"w{word}"]) for word in range(len(heads))]
    after = without_nulls(sentence(forms, heads, forms))
    assert after.forms == [form for form in forms if form != "NULL"]
    assert after.heads.count(-1) == bool(after.forms)
    assert all(ancestors(after.heads, word)[-1] == -1 for word in range(len(after.forms)))
