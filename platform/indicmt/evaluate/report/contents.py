"""What a report holds, in the order in which every format shows it."""

from dataclasses import dataclass
from typing import Any

from indicmt.evaluate.report.document import Document, Section
from indicmt.evaluate.report.listings import (
    corpus_table,
    correlation_table,
    curve_table,
    key,
    model_table,
    stem_gain_table,
)
from indicmt.evaluate.report.matrices import family_matrix, language_matrix, measures
from indicmt.evaluate.report.matrix_plots import heat_map, squares_plot
from indicmt.evaluate.report.relations import against_entropy, against_size, against_vocabulary
from indicmt.evaluate.report.scatter import scatter_plot
from indicmt.evaluate.report.study import Study
from indicmt.evaluate.report.svg import Drawing
from indicmt.evaluate.report.table import Table

TITLE = "Translation report"


@dataclass(frozen=True)
class Contents(Document):
    study: Study
    heat_maps: list[Drawing]  # for files of their own; a page shades its tables instead


def contents_of(study: Study) -> Contents:
    """The study must have a result."""
    sections, heat_maps = [], []
    for measure in measures(study):
        matrix = language_matrix(study, measure)
        plots = [squares_plot(matrix)] if measure.name == "entropy" else []
        summaries = [stem_gain_table(study)] if measure.name == "stem_gain" else []
        sections.append(Section(measure.topic, [matrix, family_matrix(study, measure), *summaries], plots))
        heat_maps.append(heat_map(matrix))
    relations = [against_vocabulary(study), against_entropy(study)]
    sections.append(Section("Corpora", [corpus_table(study)]))
    sections.append(Section("Correlations", [correlation_table(study, relations)], list(map(scatter_plot, relations))))
    if (curves := against_size(study)).points:
        sections.append(Section("Training size", [curve_table(study)], [scatter_plot(curves)]))
    sections.append(Section("Models", [model_table(study)], is_detail=True))
    return Contents(TITLE, key(study), study.warnings, sections, study, heat_maps)


def as_data(contents: Contents) -> dict[str, Any]:
    """For JSON. A matrix is {source: {target: number or None}}, and any other table a list of records."""
    study, tables = contents.study, {table.name: table for table in contents.tables}
    return {
        **{measure.name: _nested(tables[measure.stem]) for measure in measures(study)},
        "families": {measure.name: _nested(tables[f"{measure.stem}_families"]) for measure in measures(study)},
        **{name: _records(table) for name, table in tables.items() if not table.is_matrix},
        "languages": [language._asdict() for members in study.families.values() for language in members],
        "test_sets": [[result.pair for result in results] for results in study.test_sets.values()],
        "demonstrations": [result.pair for result in study.results if result.demonstration],
        "epsilon": sorted({result.epsilon for result in study.results}),
        "baseline": study.baseline,
        "warnings": study.warnings,
    }


def _nested(table: Table) -> dict[str, dict[str, float | None]]:
    return {
        row.text: {column.text: cell.number for column, cell in zip(table.columns, cells, strict=True)}
        for row, cells in zip(table.rows, table.cells, strict=True)
    }


def _records(table: Table) -> list[dict[str, Any]]:
    keys = [table.corner.lower(), *(column.text.lower() for column in table.columns)]
    return [
        dict(zip(keys, [row.text, *(cell.number if cell.spec else cell.value for cell in cells)], strict=True))
        for row, cells in zip(table.rows, table.cells, strict=True)
    ]
