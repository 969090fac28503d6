"""Kernels that find tokens in bytes, number their spellings and read decimal numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Doubles, Ints
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, kernel

Bytes = NDArray[np.uint8]

TAB, NEWLINE, RETURN, SPACE, BAR, PLUS, MINUS, POINT, ZERO, NINE, SMALL_E, CAPITAL_E = b"\t\n\r |+-.09eE"
MAX_EXPONENT = 308
POWERS_OF_TEN = 10.0 ** np.arange(MAX_EXPONENT + 1)


class Spans(NamedTuple):
    """Span i is `text[starts[i]:ends[i]]`."""

    starts: Ints
    ends: Ints


@inner
def _is_blank(byte: int) -> bool:
    return byte <= SPACE and byte in (SPACE, TAB, RETURN, NEWLINE)


@inner
def _is_separator(text: Bytes, at: int) -> bool:
    return text[at] == BAR and text[at + 1] == BAR and text[at + 2] == BAR


@kernel
def split_lines(text: Bytes, tokens: Spans, bounds: Ints) -> None:
    """Find the tokens of lines that end in LF: those of field f of line n are `bounds[n, f]` up to `bounds[n, f + 1]`.

    `|||` separates fields, unless only one is asked for. Further fields are skipped, and missing ones are empty.
    """
    fields = bounds.shape[1] - 1
    at = count = 0
    for line in range(len(bounds)):
        bounds[line, 0] = count
        for field in range(fields):
            while text[at] != NEWLINE:
                if _is_blank(text[at]):
                    at += 1
                elif fields > 1 and _is_separator(text, at):
                    at += 3
                    break
                else:
                    tokens.starts[count] = at
                    while not (_is_blank(text[at]) or (fields > 1 and _is_separator(text, at))):
                        at += 1
                    tokens.ends[count] = at
                    count += 1
            bounds[line, field + 1] = count
        while text[at] != NEWLINE:
            at += 1
        at += 1


@inner
def _same(text: Bytes, spans: Spans, one: int, other: int) -> bool:
    start, shift = spans.starts[one], spans.starts[other] - spans.starts[one]
    if spans.ends[other] - spans.ends[one] != shift:
        return False
    while start < spans.ends[one] and text[start] == text[start + shift]:
        start += 1
    return start == spans.ends[one]


@kernel
def number_spans(text: Bytes, spans: Spans, slots: Ints, numbers: Ints, firsts: Ints) -> int:
    """Number the distinct spellings in order of arrival, note the first span of each, and return their count.

    `slots` is a hash table filled with -1, whose size is a power of two above the number of spans.
    """
    count, mask = 0, len(slots) - 1
    for span in range(len(numbers)):
        code = 0
        for at in range(spans.starts[span], spans.ends[span]):
            code = mix(code, text[at])
        slot = code & mask
        while slots[slot] >= 0 and not _same(text, spans, span, firsts[slots[slot]]):
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, span
            count += 1
        numbers[span] = slots[slot]
    return count


@inner
def _sign(text: Bytes, at: int) -> tuple[float, int]:
    """An optional sign, and where it ends."""
    return -1.0 if text[at] == MINUS else 1.0, at + 1 if text[at] in (PLUS, MINUS) else at


@inner
def _digits(text: Bytes, at: int, value: float) -> tuple[float, int]:
    """`value` with a run of digits appended, and where the run ends."""
    while ZERO <= text[at] <= NINE:
        value = value * 10 + (text[at] - ZERO)
        at += 1
    return value, at


@inner
def _decimal(text: Bytes, start: int, end: int) -> float:
    sign, first = _sign(text, start)
    value, at = _digits(text, first, 0.0)
    whole, places = at - first, 0
    if text[at] == POINT:
        value, last = _digits(text, at + 1, value)
        places, at = last - at - 1, last
    exponent = 0.0
    if text[at] in (SMALL_E, CAPITAL_E):
        direction, first = _sign(text, at + 1)
        exponent, at = _digits(text, first, 0.0)
        if at == first:
            return np.nan
        exponent *= direction
    if at != end or whole + places == 0:
        return np.nan
    scale = POWERS_OF_TEN[int(min(abs(exponent - places), MAX_EXPONENT))]
    return sign * (value * scale if exponent > places else value / scale)


@kernel
def parse_decimals(text: Bytes, tokens: Spans, values: Doubles) -> None:
    """The value of each token, to more than single precision, or NaN where it is no decimal number."""
    for token in range(len(values)):
        values[token] = _decimal(text, tokens.starts[token], tokens.ends[token])
