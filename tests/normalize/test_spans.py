import pytest

from indicmt.normalize.spans import number_value
from normalize.languages import SCRIPTS, steps_of

SPANS = {
    "number": ["7", "2,40,750", "3.5", "१०:३०", "12/03/2020", "1990–95", "-5", "۱۲٫۵", "9،000", "᱙"],
    "literal": [
        *("https://example.org/a?b=1&c=%20d", "www.example.org/a_(b)", "https://hi.example.org/भारत", "india.gov.in"),
        *("a.b+c@example.co.in", "<a@example.org>", "%(name)s", "%1$s", "{count}", "{0}", "{n:.2f}", "{{ user }}"),
    ],
    "markup": ["<s>", "</s>", "<unk>", "<br />", '<a href="x  y|“">', "<!-- a -->", "&amp;", "%s", "%.2f", "{}"],
}


@pytest.mark.parametrize("code", SCRIPTS)
def test_spans_are_whole_tokens_and_come_out_unchanged(code):
    steps = steps_of(code)
    for kind, spans in SPANS.items():
        for span in spans:
            line = f"{span} ({span}), “{span}” {span}."
            tokens = steps.tokenize(line)
            assert tokens == [span, "(", span, ")", ",", '"', span, '"', span, "."]
            assert steps.kind(span) == kind
            assert steps.restore([tokens]) == f'{span} ({span}), "{span}" {span}.'


@pytest.mark.parametrize("text", ["COVID-19", "20th", "H1N1", "19वीं", "3.5kg", "% of", "a < b > c", "U.S.", "@-@"])
def test_ordinary_text_is_no_span(text):
    steps = steps_of("en")
    assert not any(map(steps.kind, [text, *steps.tokenize(text)]))


@pytest.mark.parametrize(
    ("token", "value"),
    [("२,४०,७५०", "240750"), ("240,750", "240750"), ("۱۲٫۵", "12.5"), ("১৯৯০–৯৫", "1990-95"), ("3,5", "3,5")],
)
def test_number_value(token, value):
    assert number_value(token) == value
