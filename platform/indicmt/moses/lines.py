"""Writing many lines of a text file, with no Python object for each line."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Index, offsets_of, ranges
from indicmt.engine.sentences import Sentences
from indicmt.moses.escaping import escape, unescape

Texts = NDArray[Any]  # of str

LINES_AT_ONCE = 1 << 15
NUMBER = "{:.9g}"  # the fewest digits that tell any two 32-bit floats apart
EMPTY_WORD = "&#;"
_UNWRITABLE = re.compile(r"[\s\0]")
_BY_NUMBER = re.compile(r"&#([0-9]{1,5});")


def spelt(word: str) -> str:
    """Any word as one token of Moses's files: with its escapes, and white space escaped in the same way."""
    return _UNWRITABLE.sub(lambda match: f"&#{ord(match[0])};", escape(word)) or EMPTY_WORD


def unspelt(token: str) -> str:
    return unescape(_BY_NUMBER.sub(lambda match: chr(int(match[1])), token.replace(EMPTY_WORD, "")))


def texts(strings: Iterable[str], layout: str = "{}") -> Texts:
    return np.array(list(map(layout.format, strings)), object)


class Field(NamedTuple):
    """A part of each line: line i has the `texts` that `rows` lists for it, with nothing between them."""

    texts: Texts
    rows: Sentences

    @staticmethod
    def of(texts: Texts, choices: Index) -> "Field":
        """From (lines,) or (lines, columns) places in `texts`."""
        columns = choices.shape[1] if choices.ndim > 1 else 1
        return Field(texts, Sentences(choices.ravel().astype(np.int32), np.arange(len(choices) + 1) * columns))

    @staticmethod
    def numbers(values: NDArray[np.floating[Any]], layout: str) -> "Field":
        """Each distinct value is formatted once."""
        distinct, choices = np.unique(values, return_inverse=True)
        return Field.of(texts(distinct.tolist(), layout), choices.reshape(values.shape))


def joined(fields: Sequence[Field | str]) -> str:
    """The lines that the fields make. A string is the same in every line, and the first field is not one."""
    assert isinstance(fields[0], Field)
    same = np.zeros(fields[0].rows.size, np.int32)
    parts = [field if isinstance(field, Field) else Field.of(texts([field]), same) for field in fields]
    lengths = np.column_stack([part.rows.lengths for part in parts])
    offsets = offsets_of(lengths.ravel())
    pieces = np.empty(offsets[-1], object)
    for column, part in enumerate(parts):
        pieces[ranges(offsets[column : -1 : len(parts)], lengths[:, column])] = part.texts[part.rows.words]
    return "".join(pieces.tolist())


def in_blocks(start: int, end: int) -> Iterator[Index]:
    return (np.arange(first, min(first + LINES_AT_ONCE, end)) for first in range(start, end, LINES_AT_ONCE))


@contextmanager
def gzipped(path: Path) -> Iterator[TextIO]:
    """The quickest compression, and no date, so that equal text gives equal files."""
    with io.TextIOWrapper(gzip.GzipFile(path, "wb", 1, mtime=0), "utf-8", newline="\n") as stream:
        yield stream
