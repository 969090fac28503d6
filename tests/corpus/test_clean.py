import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.corpus.clean import HeldOut, Measures, clean, wording
from indicmt.corpus.settings import CorpusSettings

line = st.tuples(st.integers(0, 12), st.sampled_from([False, False, True]))


def reason(source, target):
    shorter, longer = sorted((source[0], target[0]))
    if source[1] or target[1]:
        return "held out"
    if not shorter:
        return "empty"
    if longer > 10:
        return "too long"
    return "length ratio" if longer / shorter > 3 else None


@given(st.lists(st.tuples(line, line), min_size=1))
def test_each_dropped_pair_counts_under_its_first_reason(pairs):
    sides = [Measures(*map(np.array, zip(*side, strict=True))) for side in zip(*pairs, strict=True)]
    kept, dropped = clean(*sides, CorpusSettings(max_length=10, max_ratio=3))
    reasons = [reason(*pair) for pair in pairs]
    assert kept.tolist() == [found is None for found in reasons]
    assert dropped == {name: reasons.count(name) for name in ("held out", "empty", "too long", "length ratio")}


def test_wording_ignores_case_spacing_and_punctuation_only():
    assert wording(["Good", "@-@", "bye", "!"]) == wording(["goodbye"]) != wording(["goodbye", "2"])
    assert wording(["$ 5"]) == wording(["$5"]) != wording(["$6"])


@pytest.mark.parametrize(
    ("text", "barred"),
    [
        ("yes !", True),
        ("yes / he left", False),
        ("he left / A b , c d / he came", True),
        ("he left / a b / c d", True),
        ("he said a b c d", False),
        ("so 1 2 3 4 5 6 7 8 then", True),
        ("so 1 2 3 4 5 6 7", False),
        ("and he said so", False),
        ("s t u v w x y z", True),
        ("she left / s t u v w x y z", False),
        ("", False),
    ],
)
def test_a_line_that_quotes_held_out_text_is_barred(text, barred):
    def sentences(line):
        return [sentence.split() for sentence in line.split("/")]

    held_out = HeldOut(map(sentences, ["Yes .", "a b c d", "1 2 3 4 5 6 7 8", "and he said so / s t u v w x y z", "?"]))
    assert held_out.bars(sentences(text)) == barred
