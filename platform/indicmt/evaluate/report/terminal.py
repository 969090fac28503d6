"""A report as plain text, the same at a terminal and in a pipe."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len

from indicmt.evaluate.report.document import Document
from indicmt.evaluate.report.table import Table, group_starts, printable

Column = list[str]  # a heading and its cells, all of one width


def to_text(document: Document, width: int) -> str:
    tables = [table for section in document.sections if not section.is_detail for table in section.tables]
    parts = [_wrapped(document.key, width), *(table_lines(table, width) for table in tables)]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def table_lines(table: Table, width: int) -> list[str]:
    """Columns that do not fit go into a further block, so that no figure is ever cut."""
    stub = _padded([table.corner, *(row.text for row in table.rows)], left=True)
    lines = _wrapped([table.title], width)
    for number, block in enumerate(_blocks(table, width - cell_len(stub[0]))):
        heading, *rows = ("".join(texts) for texts in zip(stub, *block, strict=True))
        rule, starts = "-" * cell_len(heading), {0, *group_starts(table.rows)}
        lines += [""] * (number > 0) + [heading.rstrip()]
        for place, row in enumerate(rows):
            lines += [rule] * (place in starts) + [row.rstrip()]
    return lines + _wrapped(table.notes, width)


def _blocks(table: Table, room: int) -> Iterator[list[Column]]:
    block: list[Column] = []
    for column in _columns(table):
        if block and sum(cell_len(each[0]) for each in [*block, column]) > room:
            yield block
            block = []
        block.append(column)
    yield block


def _columns(table: Table) -> Iterator[Column]:
    """Each with the gap before it. Marks hang to the right, which keeps the digits in line."""
    starts = group_starts(table.columns)
    for place, heading in enumerate(table.columns):
        cells = [row[place] for row in table.cells]
        texts = _padded([heading.text, *(cell.text for cell in cells)], left=heading.is_text)
        marks = _padded(["", *(cell.mark for cell in cells)], left=True)
        gap = " | " if place in starts else " " if heading.group else "  "
        yield [gap + text + mark for text, mark in zip(texts, marks, strict=True)]


def _padded(texts: Sequence[str], *, left: bool) -> Column:
    texts = list(map(printable, texts))
    width = max(map(cell_len, texts))
    gaps = [" " * (width - cell_len(text)) for text in texts]
    return [text + gap if left else gap + text for text, gap in zip(texts, gaps, strict=True)]


def _wrapped(paragraphs: Sequence[str], width: int) -> list[str]:
    return [
        line
        for paragraph in paragraphs
        for line in wrap(printable(paragraph), width, subsequent_indent="  ", break_on_hyphens=False)
    ]
