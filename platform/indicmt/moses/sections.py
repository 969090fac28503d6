"""The syntax of moses.ini: `[section]` headings over lines of values."""

import math
from pathlib import Path
from typing import NamedTuple

from indicmt.errors import IndicMTError
from indicmt.files import read_lines


class Line(NamedTuple):
    """A line of a moses.ini, without its comment and outer spaces."""

    path: Path
    number: int
    text: str

    def error(self, problem: str) -> IndicMTError:
        return IndicMTError(f"{self.path}, line {self.number}: {problem}")

    def integer(self, name: str, value: str, least: int) -> int:
        """`value`, a part of this line that sets `name`."""
        if not value.removeprefix("-").isdecimal() or int(value) < least:
            raise self.error(f"{name} should be a whole number, {least} or more, not '{value}'.")
        return int(value)

    def decimal(self, value: str) -> float:
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.error(f"'{value}' should be a number, such as -0.25.")
        return number


class Section(NamedTuple):
    heading: Line
    lines: list[Line]


def read_sections(path: Path) -> dict[str, Section]:
    """The sections by name. As in Moses, a repeated heading continues its section, and a preamble is skipped."""
    sections: dict[str, Section] = {}
    lines: list[Line] = []
    for number, text in enumerate(read_lines(path), 1):
        line = Line(path, number, text.partition("#")[0].strip())
        if line.text.startswith("["):
            if not line.text.endswith("]"):
                raise line.error("a heading such as [feature] should stand alone on its line.")
            lines = sections.setdefault(line.text[1:-1].strip(), Section(line, [])).lines
        elif line.text:
            lines.append(line)
    return sections
