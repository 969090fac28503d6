"""Trees whose tokens and sentences are not ours."""

import pytest

from indicmt.errors import IndicMTError
from indicmt.normalize.rules import text_rules
from indicmt.normalize.steps import TextSteps
from indicmt.syntax.conllu import read_entries
from indicmt.syntax.matching import match_trees

STEPS = TextSteps(text_rules("en", "Latn", ".?!"))


def matched(line, *trees):
    """Each tree is written as FORM/HEAD ..., and each sentence comes back as TOKEN/HEAD ..., or None."""
    rows = []
    for tree in trees:
        for number, (form, head) in enumerate((word.split("/") for word in tree.split()), 1):
            rows.append(f"{number}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_")
        rows.append("")
    found = match_trees(list(read_entries(rows, "own")), "own", [line], STEPS)[line]
    return [tree and " ".join(map("{}/{}".format, tree.forms, [head + 1 for head in tree.heads])) for tree in found]


def test_words_are_split_and_joined_to_fit():
    tree = "we/2 see/0 well-known/5 wo/5 men/2"
    assert matched("We see well-known women", tree) == ["We/2 see/0 well/5 @-@/5 known/6 women/2"]


def test_a_mark_matches_though_normalising_changed_it():
    assert matched("Wait 5–8 days", "Wait/0 5/5 –/4 8/2 days/1") == ["Wait/0 5–8/3 days/1"]


def test_sentences_are_split_and_joined_to_fit():
    assert matched("Go on. We stay.", "Go/0 on/1 ./1 We/5 stay/1 ./5") == ["Go/0 on/1 ./1", "We/2 stay/0 ./2"]
    assert matched("Go; we stay", "Go/0 ;/1", "we/2 stay/0") == ["Go/0 ;/1 we/4 stay/1"]
    assert matched("Go on. We stay.", "We/2 stay/0 ./2") == [None, "We/2 stay/0 ./2"]


def test_crossing_arcs_are_lifted():
    assert matched("men came who sang", "men/2 came/0 who/4 sang/1") == ["men/2 came/0 who/4 sang/2"]


@pytest.mark.parametrize("wrong", ["we/2 stayed/0", "we/0", "we/2 stay/0 here/2"])
def test_a_tree_of_other_words_is_refused_by_line(wrong):
    with pytest.raises(IndicMTError, match=r"own, line 4: the tree of 'we.*' matches no sentence"):
        matched("Go! We stay", "Go/0 !/1", wrong)
