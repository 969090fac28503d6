"""Gains over a baseline with their intervals, one line a system: in SVG, and in text."""

from collections.abc import Sequence

from rich.cells import cell_len

from indicmt.evaluate.ranking import Figures, Standing
from indicmt.evaluate.report.svg import FAINT, INK, LETTER, SERIES, Axis, Drawing
from indicmt.evaluate.report.table import Cell, Heading, Table
from indicmt.evaluate.report.terminal import table_lines
from indicmt.evaluate.significance import LEVEL

_PANEL, _GAP, _TOP, _ROW = 280, 44, 70, 20
_BETTER, _WORSE, _UNSURE = *SERIES[:2], "#6b7280"
_FEWEST_COLUMNS, _MOST_COLUMNS = 24, 72
_KEY = f"Lines are {1 - LEVEL:.0%} intervals, and a filled point is significant."


def row_name(standing: Standing, standings: Sequence[Standing]) -> str:
    """With its pair, if there are several."""
    return standing.name if standings[0].pair == standings[-1].pair else f"{standing.pair} {standing.name}"


def gain_plot(standings: Sequence[Standing], baseline: str) -> Drawing:
    """BLEU and chrF++ side by side."""
    names = [row_name(each, standings) for each in standings]
    left, bottom = 8 + LETTER * max(map(cell_len, names)) + _GAP / 2, _TOP + _ROW * len(names)
    right = left + 2 * _PANEL + _GAP
    drawing = Drawing("gains", f"Gain over {baseline}", right + _GAP / 2, bottom + 50)
    for row, (name, each) in enumerate(zip(names, standings, strict=True)):
        top, weight = _TOP + _ROW * row, "bold" if each.name == baseline else "normal"
        drawing.text(left - _GAP / 4, top + _ROW / 2, name, "end", font_weight=weight)
        if not row or each.pair != standings[row - 1].pair:
            drawing.line((8, top), (right, top), FAINT)
    panels = {"BLEU": [each.bleu for each in standings], "chrF++": [each.chrf for each in standings]}
    for number, (metric, figures) in enumerate(panels.items()):
        start = left + number * (_PANEL + _GAP)
        x = _axis(figures, start, start + _PANEL)
        drawing.text(start + _PANEL / 2, _TOP - 32, metric, font_weight="bold")
        for tick in x.ticks:
            drawing.line((x(tick), _TOP), (x(tick), bottom), FAINT if tick else INK)
            for height in (_TOP - 12, bottom + 12):
                drawing.text(x(tick), height, _signed(tick))
        for row, (name, own) in enumerate(zip(names, figures, strict=True)):
            if own.gain is not None and own.margin is not None:
                y = _TOP + _ROW * (row + 0.5)
                colour = _UNSURE if not own.significant else _BETTER if own.gain > 0 else _WORSE
                drawing.line((x(own.gain - own.margin), y), (x(own.gain + own.margin), y), colour)
                tip = f"{name}: {metric} {own.mean:.2f}, gain {own.gain:+.2f} ± {own.margin:.2f}, p = {own.p:.3f}"
                fill = colour if own.significant else "white"
                drawing.add("circle", tip, cx=x(own.gain), cy=y, r=4, fill=fill, stroke=colour, stroke_width=1.5)
    drawing.text(left, bottom + 36, _KEY, "start")
    return drawing


def gain_lines(standings: Sequence[Standing], width: int) -> str:
    """BLEU alone, after an empty line. Nothing if no system has a gain."""
    if all(each.bleu.gain is None for each in standings):
        return ""
    rows = [Heading(row_name(each, standings), each.pair) for each in standings]
    room = width - 2 - max(cell_len(text) for text in ["System", *(row.text for row in rows)])
    columns = min(max(room, _FEWEST_COLUMNS), _MOST_COLUMNS)
    x = _axis([each.bleu for each in standings], 0, columns - 1)
    low, high = _signed(x.ticks[0]), _signed(x.ticks[-1])
    scale = Heading(low + high.rjust(columns - len(low)), is_text=True)
    bars = [[Cell(_bar(each.bleu, x, columns))] for each in standings]
    table = Table("gains", "BLEU gain", "System", [scale], rows, bars, [f"│ is the baseline. {_KEY}"])
    return "\n".join(["", *table_lines(table, width), ""])


def _bar(figures: Figures, x: Axis, columns: int) -> str:
    marks = {}
    if figures.gain is not None and figures.margin is not None:
        low, high = (round(x(figures.gain + side * figures.margin)) for side in (-1, 1))
        marks = dict.fromkeys(range(low, high + 1), "─") | {round(x(figures.gain)): "●" if figures.significant else "○"}
    zero = round(x(0))
    marks[zero] = marks.get(zero, "│").replace("─", "┼")
    return "".join(marks.get(column, " ") for column in range(columns))


def _axis(figures: Sequence[Figures], start: float, end: float) -> Axis:
    ends = [(each.gain or 0) + side * (each.margin or 0) for each in figures for side in (-1, 1)]
    return Axis([0, *ends], start, end)


def _signed(tick: float) -> str:
    return f"{tick:+.10g}" if tick else "0"
