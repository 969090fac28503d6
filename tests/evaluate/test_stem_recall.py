"""Stem recall, worked out by hand."""

import pytest

from indicmt.evaluate.stem_recall import StemRecall


@pytest.mark.parametrize(
    ("outputs", "percent"),
    [
        (["The cats walked.", "Dogs, dogs!"], 100),
        (["walking cat THE and more", "dog dog"], 100),
        (["the the the", "dog"], 40),
        (["dogs dogs", "the cats walked"], 0),
        ([".", ""], 0),
    ],
)
def test_each_word_of_a_line_matches_once_by_its_stem(outputs, percent):
    assert StemRecall(["The cats walked.", "Dogs, dogs!"], "en").score(outputs) == percent


def test_suffixes_are_learnt_from_the_references_alone():
    stems = ["bal", "kor", "mit", "pun", "sed"]
    scorer = StemRecall([f"{stem} {stem}ga" for stem in stems], "xx")
    assert scorer.score([f"{stem}ga {stem}ga" for stem in stems]) == 100
    assert scorer.score([f"{stem} {stem}ne" for stem in stems]) == 50


@pytest.mark.parametrize("references", [[], ["..."]])
def test_references_without_words_give_no_figure(references):
    assert StemRecall(references, "hi").score(references) is None
