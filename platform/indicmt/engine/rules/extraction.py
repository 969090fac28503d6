"""Finding the phrase pairs that are consistent with a word alignment (Koehn 2010, section 5.2)."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Ints, Longs, Mask, Records
from indicmt.engine.jit import inner, kernel
from indicmt.engine.rules.links import AlignedCorpus, Side

# One occurrence of a phrase pair, in tokens of the corpus. Ends are exclusive.
SPAN = np.dtype([(name, np.int32) for name in ("sentence", "source_start", "source_end", "target_start", "target_end")])
_NO_START = np.iinfo(np.int32).max


class _Tokens(NamedTuple):
    """One side's tokens. Each one's links lie within `start` up to `end` on the other side; `end` is 0 if none."""

    offsets: Longs
    start: Ints
    end: Ints
    barred: Mask


def extract_spans(corpus: AlignedCorpus, max_length: int, barred: tuple[Mask, Mask]) -> Records:
    """Every pair of spans, of up to `max_length` words each, that holds a link and that no link leaves.

    None holds one of the `barred` source or target tokens.
    """
    source = _project(corpus.source, corpus.target, barred[0])
    target = _project(corpus.target, corpus.source, barred[1])
    spans = np.empty(_extract(source, target, max_length, np.empty(0, SPAN)), SPAN)
    _extract(source, target, max_length, spans)
    return spans


def _project(side: Side, other: Side, barred: Mask) -> _Tokens:
    start, end = np.full(len(side.words), _NO_START, np.int32), np.zeros(len(side.words), np.int32)
    np.minimum.at(start, side.linked, other.linked)
    np.maximum.at(end, side.linked, other.linked + 1)
    return _Tokens(side.offsets, start, end, barred)


@kernel
def _extract(source: _Tokens, target: _Tokens, max_length: int, spans: Records) -> int:
    """Count the span pairs, and write as many as `spans` has room for."""
    found = 0
    for sentence in range(len(target.offsets) - 1):
        sentence_end = target.offsets[sentence + 1]
        for target_start in range(target.offsets[sentence], sentence_end):
            start, end = _NO_START, 0  # the least source span that holds the target span's links
            for last in range(target_start, min(target_start + max_length, sentence_end)):
                start, end = min(start, target.start[last]), max(end, target.end[last])
                if target.barred[last] or end - start > max_length:
                    break
                if end and _links_stay_within(source, start, end, target_start, last + 1):
                    found = _widen(source, (sentence, start, end, target_start, last + 1), max_length, spans, found)
    return found


@inner
def _links_stay_within(source: _Tokens, start: int, end: int, target_start: int, target_end: int) -> bool:
    faults = 0
    for token in range(start, end):
        faults += source.barred[token] | (source.start[token] < target_start) | (source.end[token] > target_end)
    return faults == 0


@inner
def _widen(source: _Tokens, least: tuple[int, int, int, int, int], max_length: int, spans: Records, found: int) -> int:
    """Add the `least` span pair, and each that also takes in unlinked source words at its edges."""
    sentence, start, end, target_start, target_end = least
    lowest, highest = start, end
    while lowest > max(source.offsets[sentence], end - max_length) and _is_free(source, lowest - 1):
        lowest -= 1
    while highest < min(source.offsets[sentence + 1], start + max_length) and _is_free(source, highest):
        highest += 1
    for source_start in range(lowest, start + 1):
        for source_end in range(end, min(highest, source_start + max_length) + 1):
            if found < len(spans):
                span = spans[found]
                span["sentence"] = sentence
                span["source_start"], span["source_end"] = source_start, source_end
                span["target_start"], span["target_end"] = target_start, target_end
            found += 1
    return found


@inner
def _is_free(source: _Tokens, token: int) -> bool:
    return source.end[token] == 0 and not source.barred[token]
