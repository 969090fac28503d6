"""The figures of a report."""

import numpy as np
import pytest

from indicmt.evaluate.report.contents import as_data, contents_of
from indicmt.evaluate.report.relations import Point, Relation, against_vocabulary
from studies import full_study, result, study_of


def data_of(*results, baseline=None):
    return as_data(contents_of(study_of(*results, baseline=baseline)))


def correlation_of(xs, ys):
    return Relation("", "", "", [Point(x, y, "", "") for x, y in zip(xs, ys, strict=True)]).correlation


def test_a_pair_that_was_not_built_is_missing_and_a_zero_is_kept():
    assert data_of(result("en", "hi", 0.0))["bleu"] == {"hi": {"hi": None, "en": None}, "en": {"hi": 0.0, "en": None}}


def test_languages_are_grouped_by_family_with_the_largest_first():
    assert " ".join(as_data(contents_of(full_study()))["bleu"]) == "as bn gu hi mr or pa ur-Deva kn ml ta te en"


def test_family_averages_count_only_what_was_built():
    averages = data_of(result("hi", "ta", 10), result("bn", "te", 20), result("hi", "bn", 40))["families"]["bleu"]
    assert averages["Indo-Aryan"] == {"Indo-Aryan": 40, "Dravidian": 15}
    assert averages["Dravidian"] == {"Indo-Aryan": None, "Dravidian": None}


def test_pairs_share_a_test_set_through_other_pairs():
    apart = [result("en", "hi"), result("ta", "te")]
    other = result("hi", "en", test_sets=("y", "y"))
    assert len(study_of(*apart).test_sets) == 2
    study = study_of(other, *apart, result("hi", "ta"))
    assert [study.mark([each]) for each in study.results] == ["a", "", "", ""]
    assert study.mark(study.results) == "~"


def test_demonstrations_are_marked_and_never_the_main_test_set():
    sample = [result(*pair, test_sets=("s", "s"), demonstration=True) for pair in (("en", "ta"), ("ta", "en"))]
    study = study_of(*sample, result("en", "hi"))
    assert [study.mark([each]) for each in study.results] == ["a*", "a*", ""]


def test_stem_gain_has_a_mean_over_different_brahmi_scripts():
    study = study_of(
        result("hi", "ta", stem_recall=44, baseline_stem_recall=40, crosses_brahmi=True),
        result("hi", "pa", stem_recall=49, baseline_stem_recall=50, crosses_brahmi=True),
        result("ta", "pa", stem_recall=49, crosses_brahmi=True),
        result("hi", "en", stem_recall=50.5, baseline_stem_recall=50),
        baseline="phrase",
    )
    assert as_data(contents_of(study))["stem_gain_scripts"] == [
        {"group": "All", "pairs": 3, "mean": 3, "least": -2, "worse": 1},
        {"group": "Different Brahmi scripts", "pairs": 2, "mean": 4, "least": -2, "worse": 1},
    ]


def test_gains_are_absolute_and_relative():
    data = data_of(result("en", "hi", 12, baseline_bleu=10), result("en", "ta", 3, baseline_bleu=0), baseline="old")
    assert data["gain"]["en"] == {"hi": 2, "ta": 3, "en": None}
    assert data["relative_gain"]["en"] == {"hi": 20, "ta": None, "en": None}


def test_correlations_agree_with_numpy_and_ties_share_a_rank():
    xs, ys = [1, 5, 5, 40, 2], [9, 4, 6, 1, 3]
    expected = np.corrcoef(xs, ys)[0, 1], np.corrcoef([1, 3.5, 3.5, 5, 2], [5, 3, 4, 1, 2])[0, 1]
    assert correlation_of(xs, ys) == pytest.approx(expected)


@pytest.mark.parametrize("xs, ys", [([1, 2], [3, 5]), ([0.1] * 3, [1, 2, 3]), ([1, 2, 3], [0, 0, 0])])
def test_few_or_constant_points_have_no_correlation(xs, ys):
    assert correlation_of(xs, ys) == (None, None)


def test_vocabulary_is_set_against_the_mean_bleu_into_a_language():
    study = study_of(result("en", "hi", 10), result("ta", "hi", 20))
    (point,) = against_vocabulary(study).points
    assert point[:3] == (study.results[0].target.types, 15, "hi")
