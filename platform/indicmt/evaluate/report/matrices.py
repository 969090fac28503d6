"""Source-by-target tables, of languages and of their families."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from indicmt.evaluate.report.study import Result, Study
from indicmt.evaluate.report.table import Cell, Heading, Table

CORNER = "from\\to"


class Measure(NamedTuple):
    name: str  # its key in JSON
    topic: str  # heads its section
    title: str
    of: Callable[[Result], float | None]
    note: str = ""
    spec: str = ".1f"

    @property
    def stem(self) -> str:
        """Its name in files and links."""
        return self.name.rstrip("+")


def measures(study: Study) -> list[Measure]:
    epsilons = sorted({result.epsilon for result in study.results})
    entropy = (
        "Each line takes its segmentation with the least entropy. "
        f"A word with no phrase of its own costs log2(1/epsilon) bits; epsilon = {', '.join(map(str, epsilons))}."
        + " Figures under different epsilons are not comparable."
        * (len(epsilons) > 1)
    )
    bits = ".1f" if max(result.entropy for result in study.results) < 99.95 else ".0f"  # three digits, for width
    same_test = "Only where both models have the same test set."
    over = f"BLEU gain over {study.baseline}"
    stems = "The references' words whose stem is in the output's line. It needs the model's test files."
    stems_over = f"Stem recall gain over {study.baseline} (%)"
    gains = [
        Measure("gain", "Gain", over, lambda r: r.gain, same_test, "+.1f"),
        Measure("relative_gain", "Relative gain", f"{over} (%)", lambda r: r.relative_gain, same_test, "+.1f"),
        Measure("stem_gain", "Stem recall gain", stems_over, lambda r: r.stem_gain, same_test, "+.1f"),
    ]
    return [
        Measure("bleu", "BLEU", "BLEU", lambda r: r.bleu),
        Measure("chrf++", "chrF++", "chrF++", lambda r: r.chrf),
        Measure("stem_recall", "Stem recall", "Stem recall (%)", lambda r: r.stem_recall, stems),
        Measure("entropy", "Entropy", "Translation model entropy (bits a line)", lambda r: r.entropy, entropy, bits),
        Measure("unknown", "Unknown words", "Unknown words (% of the test set's source tokens)", lambda r: r.unknown),
        *(gains if study.baseline else []),
    ]


def language_matrix(study: Study, measure: Measure) -> Table:
    axis = [Heading(each.code, family.title()) for family, members in study.families.items() for each in members]
    by_pair = {(result.source.language.code, result.target.language.code): [result] for result in study.results}
    cells = [
        [
            Cell("") if row == column else _mean(study, measure, by_pair.get((row.text, column.text), []))
            for column in axis
        ]
        for row in axis
    ]
    figures = [figure for result in study.results if (figure := measure.of(result)) is not None]
    mark = study.mark([result for result in study.results if measure.of(result) is not None])
    mean = f"Mean of {len(figures)} pairs: {fmean(figures):{measure.spec}}{mark}." if len(figures) > 1 else ""
    notes = list(filter(None, (mean, measure.note)))
    return Table(measure.stem, measure.title, CORNER, axis, axis, cells, notes, is_matrix=True)


def family_matrix(study: Study, measure: Measure) -> Table:
    """Each cell is the mean over the pairs that were built."""
    by_families = defaultdict(list)
    for result in study.results:
        by_families[result.source.language.family, result.target.language.family].append(result)
    cells = [
        [
            Cell("") if source == target and len(members) == 1 else _mean(study, measure, by_families[source, target])
            for target in study.families
        ]
        for source, members in study.families.items()
    ]
    axis = [Heading(family.title()) for family in study.families]
    title = f"{measure.title}: family averages"
    return Table(f"{measure.stem}_families", title, CORNER, axis, axis, cells, is_matrix=True)


def _mean(study: Study, measure: Measure, results: Sequence[Result]) -> Cell:
    figures = [(result, figure) for result in results if (figure := measure.of(result)) is not None]
    if not figures:
        return Cell(None)
    return Cell(fmean(figure for _, figure in figures), measure.spec, study.mark([result for result, _ in figures]))
