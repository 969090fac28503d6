"""Moses's text tables, stored so that the rules for a few sentences can be read without the rest.

A table stays one gzip file that Moses loads. Each of its members holds rules that have the same rarest source word,
and an index beside it says where each word's members are.
"""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from indicmt.engine.storage import load_array, save_arrays

BAR = b" ||| "
GAP, LABEL = b"[X][X]", b" [X]"
_HELD_BYTES = 1 << 26  # of text, while a table is regrouped

Phrase = tuple[bytes, list[bytes]]  # a source side, and its lines


def by_source(lines: Iterable[bytes]) -> Iterator[Phrase]:
    return ((source, list(own)) for source, own in groupby(lines, lambda line: line[: line.find(BAR)]))


def store_table(phrases: Iterable[Phrase], counts: Mapping[bytes, int], path: Path) -> int:
    """`counts` says how often each source word was seen. Returns the number of rules."""
    held: defaultdict[bytes, list[bytes]] = defaultdict(list)
    index: list[tuple[int, int, int]] = []
    rules = size = 0
    with path.open("wb") as sink:

        def flush() -> None:
            while held:
                word, lines = held.popitem()
                index.append((zlib.crc32(word), sink.tell(), sink.write(gzip.compress(b"".join(lines), 4, mtime=0))))

        for source, lines in phrases:
            text = b"".join(lines)
            held[min((word for word in source.split(b" ") if word in counts), key=counts.__getitem__)].append(text)
            rules, size = rules + len(lines), size + len(text)
            if size > _HELD_BYTES:
                flush()
                size = 0
        flush()
    save_arrays(path.parent, f"{path.stem}.index", np.array(index, np.int64).reshape(-1, 3))
    return rules


def rules_for(path: Path, sentences: Sequence[Sequence[bytes]], longest: int) -> Iterator[Phrase]:
    """The source sides whose runs of words, of at most `longest`, all stand in one of the sentences."""
    holders: defaultdict[bytes, int] = defaultdict(int)  # a bit for each sentence
    for number, words in enumerate(sentences):
        bit = 1 << number % 2048  # sentences that share a bit only let a few more rules through
        for start in range(len(words)):
            for end in range(start + 1, min(start + longest, len(words)) + 1):
                holders[b" ".join(words[start:end])] |= bit

    def fits(source: bytes) -> bool:
        shared = -1
        for run in source.removesuffix(LABEL).split(GAP):
            if run := run.strip(b" "):
                shared &= holders.get(run, 0)
        return shared != 0

    index = load_array(path.parent, f"{path.stem}.index")
    wanted = [zlib.crc32(word) for word in {word for words in sentences for word in words}]
    with path.open("rb") as stream:
        for _, start, size in index[np.isin(index[:, 0], wanted)].tolist():
            stream.seek(start)
            lines = gzip.decompress(stream.read(size)).splitlines(keepends=True)
            yield from (phrase for phrase in by_source(lines) if fits(phrase[0]))


def keeping_placeholders(phrases: Iterable[Phrase], placeholders: Sequence[bytes]) -> Iterator[Phrase]:
    """Without the rules that would drop, invent or repeat a placeholder. A rule must link each to its like."""

    def is_sound(line: bytes) -> bool:
        source, target, _, links = line.split(BAR)[:4]
        sides = [[word.partition(b"|")[0] for word in side.split()] for side in (source, target)]
        pairs = (map(int, link.split(b"-")) for link in links.split())
        alike = [(s, t) for s, t in pairs if sides[0][s] in placeholders and sides[0][s] == sides[1][t]]
        return all(
            sorted(link[side] for link in alike) == [place for place, word in enumerate(words) if word in placeholders]
            for side, words in enumerate(sides)
        )

    for source, lines in phrases:
        if kept := [line for line in lines if b"&lt;" not in line or is_sound(line)]:
            yield source, kept
