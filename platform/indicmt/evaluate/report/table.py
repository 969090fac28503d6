"""A table, described apart from any format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

MISSING = "–"
# Control characters and line breaks would steer a terminal or break a row, and XML forbids most of these.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


class Cell(NamedTuple):
    value: float | str | None  # None is a missing figure
    spec: str = ""  # how a number is formatted
    mark: str = ""

    @property
    def number(self) -> float | None:
        """Without the noise that arithmetic leaves in the last digits."""
        return None if self.value is None or isinstance(self.value, str) else round(self.value, 4)

    @property
    def text(self) -> str:
        return MISSING if self.value is None else printable(format(self.value, self.spec))


class Heading(NamedTuple):
    """Of a row or a column."""

    text: str
    group: str = ""  # a rule parts it from a neighbour in another group
    is_text: bool = False  # its column holds words, not figures


class Table(NamedTuple):
    name: str  # of its files
    title: str
    corner: str  # heads the rows' headings
    columns: Sequence[Heading]
    rows: Sequence[Heading]
    cells: Sequence[Sequence[Cell]]  # [row][column]
    notes: Sequence[str] = ()
    is_matrix: bool = False  # all cells are on one scale, so they can be shaded

    def share(self, cell: Cell) -> float:
        """A cell's figure over the table's largest magnitude, from -1 to 1."""
        largest = max(abs(other.number or 0) for row in self.cells for other in row)
        return (cell.number or 0) / (largest or 1)


def group_starts(headings: Sequence[Heading]) -> list[int]:
    """The places of the headings that a rule goes before."""
    return [place for place in range(1, len(headings)) if headings[place].group != headings[place - 1].group]
