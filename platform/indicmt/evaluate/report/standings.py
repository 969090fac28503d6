"""An experiment's report: its table, its plot, and each system's mean gains over the pairs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from indicmt.evaluate.ranking import Figures, Standing
from indicmt.evaluate.report.document import Document, Section
from indicmt.evaluate.report.gain_plots import gain_plot, row_name
from indicmt.evaluate.report.table import Cell, Heading, Table
from indicmt.evaluate.significance import LEVEL, RESAMPLES


def standings_document(
    name: str, description: str, baseline: str, standings: Sequence[Standing], warnings: list[str]
) -> Document:
    """There must be a standing."""
    sections = [
        Section("Systems", [_results(standings)], [gain_plot(standings, baseline)]),
        Section("Means", [_means(standings, baseline)], is_detail=len({each.pair for each in standings}) == 1),
    ]
    key = [f"Experiment {name}{': ' if description else '.'}{description}", f"The baseline is {baseline}."]
    return Document(f"Experiment {name}", key, warnings, sections)


def _results(standings: Sequence[Standing]) -> Table:
    seeds = sorted({seed for each in standings for seed in each.seeds})
    columns = ["BLEU", "SD", "Gain", "p", "chrF++", "chrF gain", "chrF p"]
    cells = [[*_cells(each.bleu), *_cells(each.chrf)] for each in standings]
    for row, each in zip(cells, standings, strict=True):
        row.insert(1, Cell(each.bleu.deviation, ".2f"))
    shown = [place for place, column in enumerate(columns) if column != "SD" or len(seeds) > 1]
    listed = ", ".join(map(str, seeds))
    notes = [
        f"* p < {LEVEL}: paired bootstrap, two-sided, {RESAMPLES:,} resamples, each system tested by itself.",
        f"Means over seeds {listed}, which are resampled with the lines. SD is the standard deviation of their BLEU."
        if len(seeds) > 1
        else f"One tuning run (seed {listed}), so p leaves out the luck of tuning; --seeds 1,2,3 takes it in.",
    ]
    if partial := [row_name(each, standings) for each in standings if each.seeds != seeds]:
        notes.append(f"Some seeds failed in {', '.join(partial)}. A gain is over those that both systems finished.")
    first = standings[0]
    one_pair = first.pair == standings[-1].pair
    return Table(
        "results",
        f"{first.pair}, on {first.lines:,} test lines, best first" if one_pair else "Each pair's systems, best first",
        "System",
        [Heading(columns[place]) for place in shown],
        [Heading(row_name(each, standings), each.pair) for each in standings],
        [[row[place] for place in shown] for row in cells],
        notes,
    )


def _cells(figures: Figures) -> list[Cell]:
    return [Cell(figures.mean, ".2f"), Cell(figures.gain, "+z.2f", "*" * figures.significant), Cell(figures.p, ".3f")]


def _means(standings: Sequence[Standing], baseline: str) -> Table:
    bases = {each.pair: each for each in standings if each.name == baseline}
    compared = defaultdict(list)
    for each in standings:
        if each.bleu.gain is not None:
            compared[each.name].append((each, bases[each.pair]))
    cells = [
        [
            Cell(len(both), "d"),
            *(
                Cell(sum(own.bleu.significant and sign * (own.bleu.gain or 0) > 0 for own, _ in both), "d")
                for sign in (1, -1)
            ),
            _mean_percent((own.bleu.mean, base.bleu.mean) for own, base in both),
            _mean_percent((own.chrf.mean, base.chrf.mean) for own, base in both),
            _mean_percent((own.stem_recall, base.stem_recall) for own, base in both),
        ]
        for _, both in sorted(compared.items())
    ]
    return Table(
        "means",
        "Mean relative gain, over the pairs to which a system applies",
        "System",
        list(map(Heading, ["Pairs", "Better", "Worse", "BLEU %", "chrF++ %", "Stem recall %"])),
        list(map(Heading, sorted(compared))),
        cells,
        ["Better and Worse count the significant differences in BLEU. A baseline's score of 0 is left out of a mean."],
    )


def _mean_percent(scores: Iterable[tuple[float | None, float | None]]) -> Cell:
    gains = [100 * (own / base - 1) for own, base in scores if base and own is not None]
    return Cell(fmean(gains) if gains else None, "+z.1f")
