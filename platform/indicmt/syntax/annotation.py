"""A sentence as a file gives it, word by word, and the checks that every format shares."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from indicmt.errors import IndicMTError
from indicmt.syntax.treebank import BLANK, NO_HEAD, Sentence

Line = tuple[int, str]  # its number, from 1, and its text


class Word(NamedTuple):
    line: int
    form: str
    xpos: str
    upos: str = BLANK
    head: int = NO_HEAD
    label: str = BLANK
    chunk: str = BLANK  # a name that is distinct within the sentence: the kind, perhaps numbered, as in NP2


def malformed(name: str | Path, line: int, fault: str) -> IndicMTError:
    return IndicMTError(f"{name}, line {line}: {fault}")


def blocks(lines: Iterable[str]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones, without the space around each line."""
    stripped = enumerate((line.strip() for line in lines), 1)
    return (list(block) for filled, block in groupby(stripped, lambda line: bool(line[1])) if filled)


def check_heads(words: Sequence[Word], name: str | Path) -> None:
    """Refuse a head outside the sentence, and a cycle. Takes linear time."""
    for word in words:
        if word.head >= len(words):
            fault = f"head {word.head + 1} is outside this sentence of {len(words)} words. Correct the head."
            raise malformed(name, word.line, fault)
    first_walk: dict[int, int] = {}  # word -> the start of the first walk towards the root that met it
    for start in range(len(words)):
        place = start
        while place != NO_HEAD and place not in first_walk:
            first_walk[place] = start
            place = words[place].head
        if place != NO_HEAD and first_walk[place] == start:
            fault = f"the heads form a cycle through '{words[place].form}'. Correct one of them."
            raise malformed(name, words[place].line, fault)


def sentence_of(words: Sequence[Word], comments: Sequence[str] = ()) -> Sentence:
    return Sentence(
        [word.form for word in words],
        [word.upos for word in words],
        [word.xpos for word in words],
        [word.head for word in words],
        [word.label for word in words],
        list(comments),
    )
