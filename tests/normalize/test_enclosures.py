import pytest

from indicmt.normalize.enclosures import enclosures


@pytest.mark.parametrize(
    ("tokens", "pairs"),
    [
        (["a", "(", "b", "(", ")", ")"], [(1, 5), (3, 4)]),
        (['"', "a", '"', '"', "b"], [(0, 2)]),
        (['<a href="x y">', "b", "<br>", "<i/>", "</a>", "</i>"], [(0, 4)]),
        (["(", "<b>", ")", "</b>"], [(0, 2)]),
        ([")", "<", "("], []),
    ],
)
def test_marks_are_paired_without_crossing(tokens, pairs):
    assert sorted(enclosures(tokens)) == pairs
