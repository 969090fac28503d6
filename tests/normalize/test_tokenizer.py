import pytest

from normalize.languages import steps_of


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("en", "I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("en", "O'Neill's sons' dog shouldn't've", "O'Neill 's sons ' dog should n't 've"),
        ("en", "Dr. J. Rao of the U.S. takes vitamin C.", "Dr. J. Rao of the U.S. takes vitamin C ."),
        ("en", "A 13-year-old and/or COVID-19, mid-1990s", "A 13 @-@ year @-@ old and @/@ or COVID-19 , mid @-@ 1990s"),
        ("en", "50% of $5 is US$2.50 at 30°C", "50% of $5 is US$2.50 at 30 °C"),
        ("en", "He said, \"Say 'no'\"—and left...", "He said , \" Say ' no ' \" — and left ..."),
        ("en", "Hi %(name)s, {n} new <b>notes</b>.", "Hi %(name)s , {n} new <b> notes </b> ."),
        ("en", "AT&T uses C++ and my_notes.txt", "AT&T uses C++ and my_notes.txt"),
        ("bho", "ई <s> बा ||| 😀😀", "ई <s> बा ||| 😀😀"),
        ("hi", "धीरे-धीरे डॉ. राव, एच.आई.वी. (₹५००)।", "धीरे @-@ धीरे डॉ. राव , एच.आई.वी. ( ₹५०० ) ।"),
        ("ta", 'வருவேன்" என்றார்.', 'வருவேன் " என்றார் .'),
        ("pa", "ਘਰ 'ਚ ਮੇਜ 'ਤੇ", "ਘਰ 'ਚ ਮੇਜ 'ਤੇ"),
        ("sd", "گھر ۽ شھر ۾، ڇا؟", "گھر ۽ شھر ۾ ، ڇا ؟"),
    ],
)
def test_tokens_and_back(code, text, tokens):
    steps = steps_of(code)
    assert steps.tokenize(text) == tokens.split()
    assert steps.detokenize(tokens.split()) == text


@pytest.mark.parametrize("code", ["en", "bho"])
def test_round_trip_on_real_text(real_data, code):
    steps = steps_of(code)
    lines = (real_data("en-bho") / f"devtest.{code}").read_text(encoding="utf-8").split("\n")
    same = sum(steps.detokenize(steps.tokenize(line)) == steps.normalize(line) for line in lines)
    assert same > 0.93 * len(lines)
