"""A tuning metric that gives credit for a word that is nearly right, as BLEU alone does not."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Doubles, Ints
from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.bleu import MATCHES, REFERENCE_LENGTH, TOTALS, Bleu
from indicmt.engine.tune.metric import Statistics

BETA = 2  # recall counts so many times as much as precision, as in chrF (Popović 2015)
BLEU_SHARE = 1 / 3  # in proportion to its size, BLEU moves at least twice as much


class BlendedMetric:
    """A geometric mean of BLEU on words, and chrF on their characters with n-grams of up to four."""

    def __init__(self, references: Sentences, spellings: Sequence[str]) -> None:
        """`spellings` has every word by its id, and may grow between calls."""
        self._spellings, self._letters = spellings, Sentences.from_lists([])
        self._words, self._characters = Bleu([references]), Bleu([self._spelt(references)])

    def statistics(self, hypotheses: Sentences, lines: Ints) -> Ints:
        characters = self._characters.statistics(self._spelt(hypotheses), lines)
        return np.hstack([self._words.statistics(hypotheses, lines), characters])

    def score(self, statistics: Statistics) -> Doubles:
        words, characters = np.split(statistics, 2, axis=-1)
        matches, totals = characters[..., MATCHES:TOTALS], characters[..., TOTALS:REFERENCE_LENGTH]
        # In the references as in the output, each longer order has one n-gram fewer a line.
        wanted = characters[..., REFERENCE_LENGTH:] - (totals[..., :1] - totals)
        chrf = 100 * (1 + BETA**2) * (matches / np.maximum(BETA**2 * wanted + totals, 1)).mean(axis=-1)
        return self._words.score(words) ** BLEU_SHARE * chrf ** (1 - BLEU_SHARE)

    def _spelt(self, text: Sentences) -> Sentences:
        new = Sentences.from_lists([list(map(ord, word)) for word in self._spellings[self._letters.size :]])
        self._letters = Sentences.concatenate([self._letters, new])
        return self._letters.take(text.words).join(text.offsets)
