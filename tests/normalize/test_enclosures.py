import pytest

from indicmt.normalize.enclosures import enclosures, walls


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


@pytest.mark.parametrize(
    ("tokens", "offsets", "expected"),
    [
        ("<b> a . b . </b>", [0, 3, 6], {0, 5}),
        ("a ( b . c ) d", [0, 4, 7], {1, 5}),
        ('<br/> " a <br> b ) c %s </p>', [0, 9], {0, 1, 8}),
        ("<p> <b> a </b> . b </p>", [0, 5, 7], {0, 6}),
        ("( <b> a ) . b </b> c", [0, 5, 8], set()),
    ],
)
def test_walls_are_marks_that_span_segments_or_stand_alone_at_an_edge(tokens, offsets, expected):
    assert walls(tokens.split(), offsets) == expected
