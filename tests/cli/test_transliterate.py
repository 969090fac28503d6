from itertools import product

import pytest

import indicmt
from commands import output_of, refusal_of

SYLLABLES = {"en": ["ka", "ma", "la", "ri"], "hi": ["का", "मा", "ला", "री"], "ur": ["کا", "ما", "لا", "ری"]}


def test_a_line_for_each_line():
    stdin = "\ufeffघर\r\n\r\n  घर  house".encode()
    assert output_of("transliterate", "--from=Hindi", "--to=bn", stdin=stdin) == "ঘর\n\n  ঘর  house\n"


def test_schemes_in_any_spelling():
    assert output_of("transliterate", "--from=hi", "--to=ISO-15919", stdin="पटना\n") == "paṭanā\n"
    assert output_of("transliterate", "--from=ITRANS", "--to=hi", stdin="paTanaa\n") == "पटना\n"


def test_the_function_takes_a_text_or_lines():
    assert indicmt.transliterate("घर\nघर", "hi", "gu") == "ઘર\nઘર"
    assert indicmt.transliterate(["घर", ""], "hi", "gu") == ["ઘર", ""]


@pytest.mark.parametrize(("source", "target"), [("en", "hi"), ("hi", "en"), ("ur", "hi"), ("hi", "ur")])
def test_learning_from_a_list(here, source, target):
    def word(code, places):
        return "".join(SYLLABLES[code][place] for place in places)

    columns = sorted((source, target))
    rows = ("\t".join(word(code, places) for code in columns) for places in product(range(4), repeat=3))
    (here / "pairs.tsv").write_text("\n".join(rows), encoding="utf-8")
    arguments = f"--from={source}", f"--to={target}", "--train=pairs.tsv"
    output = output_of("transliterate", *arguments, stdin=f"{word(source, [0, 1, 2, 3])}, 12\n\n")
    assert output == f"{word(target, [0, 1, 2, 3])}, 12\n\n"


def test_nbest_from_the_shipped_model():
    output = output_of("transliterate", "--from=en", "--to=hi", "--nbest=3", stdin="bharat\nkamal\n")
    numbers, texts, scores = zip(*(line.split(" ||| ") for line in output.splitlines()), strict=True)
    assert numbers == ("0", "0", "0", "1", "1", "1")
    assert "भारत" in texts[:3]
    assert float(scores[0]) >= float(scores[1]) >= float(scores[2])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--from=hi --to=sat", "Cannot transliterate Hindi (Deva) into Santali (Olck). Give word pairs"),
        ("--from=hi --to=en", "--to iso15919"),
        ("--from=ur --to=itrans", "needs a language in a Brahmi script"),
        ("--from=iso --to=itrans", "needs a language in a Brahmi script"),
        ("--from=hi --to=itrans --train=pairs.tsv", "nothing to learn"),
        ("--from=hi --to=tamul", "Did you mean 'tamil'?"),
        ("--from=hi --to=ur", "Give word pairs to learn from with --train FILE."),
        ("--from=en --to=hi --train=absent.tsv", "Cannot read absent.tsv"),
    ],
)
def test_refusals(here, arguments, message):
    assert message in refusal_of("transliterate", *arguments.split(), stdin="घर\n")
