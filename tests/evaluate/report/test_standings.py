from xml.etree import ElementTree

import numpy as np
import pytest

from indicmt.evaluate.metrics import line_statistics
from indicmt.evaluate.ranking import Run, rank
from indicmt.evaluate.report.gain_plots import gain_lines
from indicmt.evaluate.report.standings import standings_document

LINES = [f"a{line} b c d e" for line in range(20)]


def run(pair, name, seed, right):
    """So many lines are right, and the others have every word wrong."""
    output = LINES[:right] + ["vv w x y z"] * (len(LINES) - right)
    counts = {metric: np.array(line_statistics(output, [LINES], metric)) for metric in ("bleu", "chrf++")}
    return Run(pair, name, seed, counts, 5.0 * right)


@pytest.fixture(scope="module")
def standings():
    runs = [
        *(run("en-hi", "base", seed, right) for seed, right in ((1, 4), (2, 6))),
        run("en-hi", "new", 2, 15),  # its seed 1 failed
        *(run("en-ta", name, seed, right) for name, right in (("base", 10), ("new", 9)) for seed in (1, 2)),
        run("hi-ta", "new", 1, 10),  # its baseline failed
    ]
    return rank(runs, "base")


def test_a_gain_is_over_the_seeds_that_both_finished(standings):
    assert [(each.pair, each.name, each.bleu.gain) for each in standings] == [
        ("en-hi", "new", pytest.approx(75 - 30)),
        ("en-hi", "base", None),
        ("en-ta", "base", None),
        ("en-ta", "new", pytest.approx(-5)),
        ("hi-ta", "new", None),
    ]
    results, _ = standings_document("x", "", "base", standings, []).tables
    assert "Some seeds failed in en-hi new, hi-ta new." in results.notes[-1]
    assert [cell.text + cell.mark for cell in results.cells[1][:3]] == ["25.00", "7.07", "–"]


def test_means_are_of_each_pairs_relative_gain(standings):
    _, means = standings_document("x", "", "base", standings, []).tables
    pairs, better, worse, bleu, _, recall = (cell.number for cell in means.cells[0])
    assert (pairs, better, worse, bleu, recall) == (2, 1, 0, (200 - 10) / 2, (200 - 10) / 2)


def test_plots_put_gains_right_of_the_baseline_and_fill_the_significant(standings):
    better, base, _, worse = (line for line in gain_lines(standings, 60).splitlines() if line.startswith("en-"))
    assert worse.index("○") < base.index("│") < better.index("●") < 60
    (plot,) = standings_document("x", "", "base", standings, []).sections[0].plots
    better, worse = ElementTree.fromstring(plot.svg).findall("{*}circle")[:2]
    assert float(worse.get("cx")) < float(better.get("cx")) and worse.get("fill") == "white" != better.get("fill")
