"""A matrix as a picture: a heat map, or squares sized by value."""

from collections.abc import Iterator
from math import sqrt

from indicmt.evaluate.report.svg import FAINT, INK, LETTER, SERIES, Drawing, shade
from indicmt.evaluate.report.table import MISSING, Cell, Table, group_starts

_TOP = 56  # room for the title and the columns' headings
_LINE = 18  # of the caption


class _Grid:
    """Square places for a table's cells, under their headings and over a caption."""

    def __init__(self, name: str, table: Table, caption: list[str]) -> None:
        self._table = table
        texts = [cell.text + cell.mark for row in table.cells for cell in row]
        self.step = max(40, LETTER * max(map(len, texts)) + 8, LETTER * 0.9 * max(len(c.text) for c in table.columns))
        self._left = LETTER * max(len(table.corner), *(len(row.text) for row in table.rows)) + 16
        self._right, self._bottom = self._corner(len(table.rows), len(table.columns))
        if MISSING in texts:
            caption = [*caption, f"{MISSING}: missing."]
        if any(cell.mark for row in table.cells for cell in row):
            caption = [*caption, "A letter: another test set. *: a demonstration."]
        width = max([self._right, *(LETTER * len(line) for line in caption)]) + 8
        self.drawing = Drawing(name, table.title, width, self._bottom + _LINE * (len(caption) + 1))
        for number, line in enumerate(caption, 1):
            self.drawing.text(8, self._bottom + _LINE * number, line, "start")

    def places(self) -> Iterator[tuple[float, float, Cell, str]]:
        """Each cell's centre, the cell, and a tip that names it."""
        for row, (source, cells) in enumerate(zip(self._table.rows, self._table.cells, strict=True)):
            for column, (target, cell) in enumerate(zip(self._table.columns, cells, strict=True)):
                yield *self._corner(row + 0.5, column + 0.5), cell, f"{source.text}-{target.text}: {cell.text}"

    def square(self, x: float, y: float, side: float, tip: str, **style: str) -> None:
        self.drawing.add("rect", tip, x=x - side / 2, y=y - side / 2, width=side, height=side, **style)

    def finish(self) -> Drawing:
        """Add the headings, and the rules between families."""
        table, drawing = self._table, self.drawing
        drawing.text(self._left - 8, _TOP - 12, table.corner, "end", font_style="italic")
        for place, heading in enumerate(table.columns):
            drawing.text(self._corner(0, place + 0.5)[0], _TOP - 12, heading.text)
        for place, heading in enumerate(table.rows):
            drawing.text(self._left - 8, self._corner(place + 0.5, 0)[1], heading.text, "end")
        for place in (0, *group_starts(table.rows), len(table.rows)):
            drawing.line(self._corner(place, 0), self._corner(place, len(table.columns)), INK)
        for place in (0, *group_starts(table.columns), len(table.columns)):
            drawing.line(self._corner(0, place), self._corner(len(table.rows), place), INK)
        return drawing

    def _corner(self, row: float, column: float) -> tuple[float, float]:
        return self._left + column * self.step, _TOP + row * self.step


def heat_map(table: Table) -> Drawing:
    grid = _Grid(table.name, table, [])
    for x, y, cell, tip in grid.places():
        fill, ink = shade(table.share(cell))
        grid.square(x, y, grid.step, tip, fill=fill, stroke="white")
        grid.drawing.text(x, y, cell.text + cell.mark, fill=ink)
    return grid.finish()


def squares_plot(table: Table) -> Drawing:
    """No figure may be negative."""
    largest = max(cell.number or 0 for row in table.cells for cell in row)
    grid = _Grid(f"{table.name}_squares", table, [f"Area shows the figure; the largest is {largest:.1f}."])
    for x, y, cell, tip in grid.places():
        grid.square(x, y, grid.step, "", fill="none", stroke=FAINT)
        if cell.number is None:
            grid.drawing.text(x, y, cell.text)
            continue
        grid.square(x, y, 0.86 * grid.step * sqrt(table.share(cell)), tip, fill=SERIES[5])
        if cell.mark:
            grid.drawing.text(x, y, cell.mark)
    return grid.finish()
