import pytest

from indicmt.errors import IndicMTError
from indicmt.normalize.rules import text_rules
from indicmt.normalize.steps import TextSteps
from indicmt.pipeline.factors.notation import as_given, given_values, read_factored
from indicmt.pipeline.factors.settings import PLAIN, FactorSettings
from indicmt.pipeline.validation import validate

TAGGED = ("surface", "pos")


def test_a_bar_can_be_a_word_or_be_escaped_and_in_plain_text_is_text():
    lines = ["घर|NN\t ||SYM  a&#124;b|X ", ""]
    read = list(read_factored(lines, TAGGED, "file"))
    assert (read, list(map(as_given, read))) == (["घर | a|b", ""], lines)
    assert list(read_factored(["a|b|c |"], PLAIN, "file")) == ["a|b|c |"]


@pytest.mark.parametrize("token", ["dog", "dog|", "|NN", "dog|dog|NN", "dog||NN", "|"])
def test_other_tokens_are_refused(token):
    with pytest.raises(IndicMTError, match=r"^file, line 2: .* the 2 factors surface\|pos"):
        list(read_factored(["a|DT", f"a|DT {token}"], TAGGED, "file"))


def test_values_follow_words_that_are_cut_or_joined():
    steps = TextSteps(text_rules("en", "Latn", ".?!"))
    line = 'well-fed|A <a|B href="x">|C “dogs”|D ran.|E'
    tokens = steps.tokenize(*read_factored([line], TAGGED, "file"))
    assert tokens[:4] == ["well", "@-@", "fed", '<a href="x">']
    assert "".join(given_values([line], TAGGED, "pos", steps, [tokens]).strings()) == "AAABDDDEE"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"language_models": ["tag"]}, "'tag' is not a factor"),
        ({"language_models": ["class5000"]}, "class2 to class1000"),
        ({"source_input": ["pos", "surface"]}, "should begin with surface"),
        ({"paths": [{"translate": ["stem"]}]}, "'stem' is not a step"),
        ({"paths": [{"translate": ["stem -> stem"]}]}, r"Add 'generate: \[stem -> surface\]'"),
        ({"paths": [{"translate": ["stem -> stem"], "generate": ["stem+pos -> surface"]}]}, "reads pos"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(IndicMTError, match=message):
        validate(FactorSettings, settings, "--set")
