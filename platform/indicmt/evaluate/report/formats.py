"""A report as CSV, Markdown and LaTeX. In each, text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from indicmt.evaluate.report.document import Document
from indicmt.evaluate.report.table import Cell, Table, group_starts, printable

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after a row's end, these would be read as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_PAGE_ROWS = 50  # a table with more may break across pages
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=15mm]{geometry}
\usepackage{longtable}
\setcounter{LTchunksize}{2000} % columns line up at the first run
\setlength{\tabcolsep}{4pt}
\setlength{\parindent}{0pt}
\begin{document}
\small"""


def to_csv(table: Table) -> str:
    """Figures are bare numbers, without marks, and a missing one is an empty field."""

    def field(cell: Cell) -> str:
        return _csv(cell.value) if isinstance(cell.value, str) else "" if cell.number is None else str(cell.number)

    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(_grid(table, _csv, field))
    return stream.getvalue()


def to_markdown(document: Document) -> str:
    parts = [f"# {_markdown(document.title)}", *map(_markdown, [*document.key, *document.warnings])]
    for table in document.tables:
        heading, *rows = _grid(table, _markdown, lambda cell: _markdown(cell.text + cell.mark))
        alignment = ["---", *("---" if column.is_text else "--:" for column in table.columns)]
        lines = (f"| {' | '.join(row)} |" for row in (heading, alignment, *rows))
        parts += [f"## {_markdown(table.title)}", "\n".join(lines), *map(_markdown, table.notes)]
    return "\n\n".join(parts) + "\n"


def to_latex(document: Document) -> str:
    """A whole document, from which a table can be copied."""
    title = rf"\section*{{{_latex(document.title)}}}"
    parts = [_PREAMBLE, title, *map(_latex, [*document.key, *document.warnings])]
    parts += ["\n".join(_latex_lines(table)) for table in document.tables]
    return "\n\n".join([*parts, r"\end{document}"]) + "\n"


def _latex_lines(table: Table) -> Iterator[str]:
    def field(cell: Cell) -> str:
        return _latex(cell.text) + rf"\textsuperscript{{{_latex(cell.mark)}}}" * bool(cell.mark)

    heading, *rows = (" & ".join(row) + r" \\" for row in _grid(table, _latex, field))
    bars, rules = group_starts(table.columns), group_starts(table.rows)
    columns = ("|" * (place in bars) + ("l" if each.is_text else "r") for place, each in enumerate(table.columns))
    environment = "longtable" if len(rows) > _PAGE_ROWS else "tabular"
    yield rf"\subsection*{{{_latex(table.title)}}}"
    yield rf"\begin{{{environment}}}{{l{''.join(columns)}}}"
    yield rf"\hline {heading} \hline"
    yield from (r"\hline " * (place in rules) + row for place, row in enumerate(rows))
    yield rf"\hline \end{{{environment}}}"
    yield from (rf"\par\smallskip {_latex(note)}" for note in table.notes)


def _grid(table: Table, escape: Callable[[str], str], field: Callable[[Cell], str]) -> Iterator[list[str]]:
    yield [escape(table.corner), *(escape(column.text) for column in table.columns)]
    for row, cells in zip(table.rows, table.cells, strict=True):
        yield [escape(row.text), *map(field, cells)]


def _csv(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula."""
    return re.sub(r"^(?=\s*[=+\-@])", "'", printable(text))


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    """pdfLaTeX has only Latin letters, so any other is written as its code point."""
    spelt = re.sub(r"[^ -~À-ÿ–—]", lambda match: f"(U+{ord(match[0]):04X})", printable(text))
    return spelt.translate(_LATEX)
