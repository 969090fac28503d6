"""Tables and plots under a title: what every format can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from indicmt.evaluate.report.svg import Drawing
from indicmt.evaluate.report.table import Table


class Section(NamedTuple):
    title: str
    tables: Sequence[Table]
    plots: Sequence[Drawing] = ()
    is_detail: bool = False  # left out at a terminal


@dataclass(frozen=True)
class Document:
    title: str
    key: list[str]  # how to read it
    warnings: list[str]
    sections: list[Section]

    @property
    def tables(self) -> list[Table]:
        return [table for section in self.sections for table in section.tables]
