"""Corpus BLEU (Papineni et al. 2002) on integer tokens."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Doubles, Ints
from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.matches import ReferenceNgrams, ngram_counts
from indicmt.engine.tune.metric import Statistics

ORDER = 4
# The statistics: matched n-grams of each order, all n-grams of each order, and the nearest reference length.
MATCHES, TOTALS, REFERENCE_LENGTH = 0, ORDER, 2 * ORDER


class Bleu:
    """The `Metric` for one or more reference sets of equal size. Tokens are not negative; scores are 0 to 100."""

    def __init__(self, references: Sequence[Sentences]) -> None:
        self._lengths = np.sort([reference.lengths for reference in references], axis=0)
        self._ngrams = ReferenceNgrams.of(references, ORDER)

    def statistics(self, hypotheses: Sentences, lines: Ints) -> Ints:
        choices = self._lengths[:, lines]  # ascending, so the shorter of two equally near lengths wins
        nearest = choices[np.abs(choices - hypotheses.lengths).argmin(axis=0), np.arange(len(lines))]
        counts = self._ngrams.matches(hypotheses, lines, ORDER), ngram_counts(hypotheses, ORDER)
        return np.column_stack([*counts, nearest.astype(np.int32)])

    @staticmethod
    def score(statistics: Statistics) -> Doubles:
        """As sacreBLEU's, with its smoothing of orders without a match; orders without an n-gram are left out."""
        matches, totals = statistics[..., MATCHES:TOTALS], statistics[..., TOTALS:REFERENCE_LENGTH]
        unmatched = matches == 0
        smoothed = np.where(unmatched, 0.5 ** unmatched.cumsum(axis=-1), matches) if unmatched.any() else matches
        present = totals > 0
        precisions = np.divide(smoothed, totals, out=np.ones(totals.shape), where=present)
        mean = np.log(precisions).sum(axis=-1) / np.maximum(present.sum(axis=-1), 1)
        brevity = np.minimum(1 - statistics[..., REFERENCE_LENGTH] / np.maximum(totals[..., 0], 1), 0)
        return np.where(unmatched[..., 0], 0.0, 100 * np.exp(mean + brevity))
