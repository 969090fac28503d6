"""Tables at a terminal."""

import re

import pytest

from indicmt.evaluate.report.contents import contents_of
from indicmt.evaluate.report.terminal import table_lines, to_text
from studies import full_study, result, study_of


def test_thirteen_languages_fit_eighty_columns_with_each_matrix_whole():
    contents = contents_of(full_study())
    assert max(map(len, to_text(contents, 80).splitlines())) <= 80
    assert not any("" in table_lines(table, 80) for table in contents.tables if table.is_matrix)


@pytest.mark.parametrize("width", [30, 50, 200])
def test_a_narrow_terminal_loses_no_figure(width):
    study = full_study()
    lines = table_lines(contents_of(study).tables[0], width)
    figures = [figure for line in lines if not line.startswith("Mean") for figure in re.findall(r"\d+\.\d", line)]
    assert sorted(figures) == sorted(f"{each.bleu:.1f}" for each in study.results)
    assert max(map(len, lines)) <= width


def test_marks_and_missing_cells_are_shown_and_explained():
    study = study_of(result("en", "hi", 11), result("en", "ta", 12), result("hi", "en", 13, test_sets=("y", "y")))
    text = to_text(contents_of(study), 80)
    assert re.search(r"^hi +\| +13\.0a|^hi .*– .*13\.0a", text, re.MULTILINE)
    assert "Mark a: another test set" in text
    assert "epsilon = 0.0001" in text
