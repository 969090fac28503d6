"""Where two systems' translations of one test set differ, after compare-mt (Neubig et al. 2019).

Every pair of figures is the first system's and then the second's, and a gain is the second's over the first's.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from indicmt.engine.arrays import Longs
from indicmt.evaluate.folding import fold
from indicmt.evaluate.metrics import line_statistics, scores_of
from indicmt.evaluate.significance import paired_bootstrap

BLEU, CHRF = "bleu", "chrf++"
MAX_ORDER = 4
BANDS = (0, 1, 2, 5, 10, 100, 1000)  # the least training frequency of each

Outputs = Sequence[Sequence[str]]  # [system][line]


@dataclass(frozen=True)
class Contrast:
    scores: list[float]
    gain: float
    margin: float  # half the width of the gain's 95% interval
    p: float
    significant: bool


@dataclass(frozen=True)
class Subset:
    lines: int
    bleu: Contrast
    chrf: Contrast
    length: list[float]  # the tokens of the output, over those of the reference
    wins: list[int]  # the lines on which a system has the higher chrF++


@dataclass(frozen=True)
class Sentence:
    line: int  # from 1
    source: str | None
    reference: str
    outputs: list[str]
    chrf: list[float]


@dataclass(frozen=True)
class Ngram:
    text: str
    matches: list[int]  # of its occurrences in the reference


@dataclass(frozen=True)
class Band:
    frequency: str  # in the training text, as in "2-4"
    words: int  # of the reference
    precision: list[float | None]  # percentages; None where there is no word to count
    recall: list[float | None]
    f: list[float | None]


def line_counts(outputs: Outputs, references: Sequence[str]) -> dict[str, Longs]:
    """By metric, shape (systems, lines, counts)."""
    return {
        metric: np.array([line_statistics(lines, [references], metric) for lines in outputs], np.int64)
        for metric in (BLEU, CHRF)
    }


def subset(counts: Mapping[str, Longs], rows: Sequence[int]) -> Subset:
    bleu, chrf = counts[BLEU][:, rows], counts[CHRF][:, rows]
    first, second = (np.array(scores_of(lines.tolist(), CHRF)) for lines in chrf)
    length = [tokens / max(expected, 1) for tokens, expected, *_ in bleu.sum(axis=1).tolist()]
    wins = [int((first > second).sum()), int((second > first).sum())]
    return Subset(len(rows), _contrast(bleu, BLEU), _contrast(chrf, CHRF), length, wins)


def _contrast(counts: Longs, metric: str) -> Contrast:
    difference = paired_bootstrap(counts[:1], counts[1:], metric)
    return Contrast(scores_of(counts.sum(axis=1).tolist(), metric), *difference, difference.is_significant)


def best_lines(chrf: Longs, winner: int, top: int) -> list[tuple[int, list[float]]]:
    """The rows that a system wins, with both systems' chrF++ on each.

    The first would add most to the loser's score on the whole set. By their own scores, one-word lines would lead.
    """
    scores = np.array([scores_of(lines.tolist(), CHRF) for lines in chrf])
    won, lost = chrf[winner], chrf[1 - winner]
    swapped = np.array(scores_of((lost.sum(axis=0) - lost + won).tolist(), CHRF))
    rows = np.argsort(-swapped, kind="stable")
    rows = rows[scores[winner, rows] > scores[1 - winner, rows]][:top]
    return [(row, scores[:, row].tolist()) for row in rows.tolist()]


def best_ngrams(outputs: Outputs, references: Sequence[str], top: int) -> list[list[Ngram]]:
    """For each system, those that it matches more often than the other.

    They go by the difference in standard deviations, which favours neither the commonest nor the rarest.
    """
    wanted = [_ngrams(line, MAX_ORDER) for line in references]
    first, second = (_matches((_ngrams(line, MAX_ORDER) for line in lines), wanted) for lines in outputs)
    lead = {text: (first[text] - second[text]) / sqrt(both) for text, both in (first + second).items()}
    ranked = (
        sorted((-sign * value, -len(text), text) for text, value in lead.items() if sign * value > 0)
        for sign in (1, -1)
    )
    return [[Ngram(text, [first[text], second[text]]) for *_, text in own[:top]] for own in ranked]


def word_accuracy(outputs: Outputs, references: Sequence[str], training: Iterable[str]) -> list[Band]:
    """A word is right if its line's reference has it, at most as often as that has it."""
    frequency = Counter(word for line in training for word in fold(line).split())

    def by_band(counts: Iterable[Counter[str]]) -> dict[int, int]:
        totals: dict[int, int] = defaultdict(int)
        for line in counts:
            for word, count in line.items():
                totals[bisect_right(BANDS, frequency[word]) - 1] += count
        return totals

    wanted, *written = ([_ngrams(line, 1) for line in lines] for lines in (references, *outputs))
    expected, systems = by_band(wanted), [(by_band([_matches(own, wanted)]), by_band(own)) for own in written]
    return [
        Band(
            _band_name(band),
            expected[band],
            precision=[_percent(right[band], made[band]) for right, made in systems],
            recall=[_percent(right[band], expected[band]) for right, _ in systems],
            f=[_percent(2 * right[band], made[band] + expected[band]) for right, made in systems],
        )
        for band in range(len(BANDS))
    ]


def _ngrams(line: str, order: int) -> Counter[str]:
    """Those up to `order` tokens that are more than punctuation."""
    tokens = fold(line).split()
    spans = (" ".join(tokens[start : start + n]) for n in range(1, order + 1) for start in range(len(tokens) - n + 1))
    return Counter(text for text in spans if any(map(str.isalnum, text)))


def _matches(written: Iterable[Counter[str]], wanted: Iterable[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for own, reference in zip(written, wanted, strict=True):
        total.update(own & reference)
    return total


def _band_name(band: int) -> str:
    if band == len(BANDS) - 1:
        return f"{BANDS[band]}+"
    least, most = BANDS[band], BANDS[band + 1] - 1
    return f"{least}-{most}" if most > least else str(least)


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
