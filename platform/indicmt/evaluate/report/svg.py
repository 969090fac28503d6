"""Drawing in SVG, and the colours of figures."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from indicmt.evaluate.report.table import printable

FONT = 13
LETTER = 0.6 * FONT  # a generous width, as the reader's font is unknown
INK, FAINT = "#1a1a1a", "#d5d9de"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_POSITIVE, _NEGATIVE = (8, 69, 148), (153, 52, 4)
_TICKS = 5  # the most steps that the points of an axis span
_DARK = 0.73  # the share from which white text has more contrast than black


class Shade(NamedTuple):
    fill: str
    ink: str  # of text on it


def shade(share: float) -> Shade:
    """White at 0, deep blue at 1 and deep orange at -1."""
    full = _POSITIVE if share >= 0 else _NEGATIVE
    fill = bytes(round(255 + (channel - 255) * abs(share)) for channel in full)
    return Shade(f"#{fill.hex()}", "#ffffff" if abs(share) > _DARK else "#000000")


class Axis:
    """Round ticks that enclose the values, laid from one pixel to another."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min(values), max(values)
        least = (high - low or abs(high) or 1) / _TICKS
        unit = 10.0 ** floor(log10(least))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)
        first = floor(low / step)
        self.ticks = [step * number for number in range(first, max(ceil(high / step), first + 1) + 1)]
        self._start, self._scale = start, (end - start) / (self.ticks[-1] - self.ticks[0])

    def __call__(self, value: float) -> float:
        return self._start + (value - self.ticks[0]) * self._scale


class Drawing:
    """An SVG picture under a title. All text in it is escaped."""

    def __init__(self, name: str, title: str, width: float, height: float) -> None:
        self.name, self.title = name, title
        self.width = width = max(width, LETTER * len(title) + 16)
        size = {"width": f"{width:.0f}", "height": f"{height:.0f}", "viewBox": f"0 0 {width:.0f} {height:.0f}"}
        style = {"font-family": "sans-serif", "font-size": str(FONT), "fill": INK}
        self._root = Element("svg", size | style, xmlns="http://www.w3.org/2000/svg", role="img")
        SubElement(self._root, "title").text = printable(title)
        self.add("rect", width="100%", height="100%", fill="white")
        self.text(8, 14, title, "start", font_weight="bold")

    def add(self, tag: str, tip: str = "", **attributes: float | str) -> Element:
        """`tip` shows under the pointer. Underscores in the names of attributes stand for hyphens."""
        values = {name: value if isinstance(value, str) else f"{value:.1f}" for name, value in attributes.items()}
        element = SubElement(self._root, tag, {name.replace("_", "-"): value for name, value in values.items()})
        if tip:
            SubElement(element, "title").text = printable(tip)
        return element

    def text(self, x: float, y: float, text: str, anchor: str = "middle", **attributes: str) -> None:
        """`y` is the middle of the line."""
        self.add("text", x=x, y=y + 0.35 * FONT, text_anchor=anchor, **attributes).text = printable(text)

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: str) -> None:
        self.add("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], stroke=colour)

    @property
    def svg(self) -> str:
        return tostring(self._root, encoding="unicode") + "\n"
