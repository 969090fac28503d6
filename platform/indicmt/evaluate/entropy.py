"""Translation model entropy (Koehn et al. 2009): how uncertain a phrase table leaves the translation of a sentence."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt, Lt

from indicmt.engine.arrays import Doubles, Ints, offsets_of, owners, ranges
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.search.options import match_spans
from indicmt.engine.sentences import Sentences


@dataclass(frozen=True)
class EntropySettings:
    # The probability of a word that has no phrase of its own. It costs -log2(epsilon) bits.
    epsilon: Annotated[float, Gt(0), Lt(1)] = 1e-4
    # The first lines of the test set that are measured.
    lines: Annotated[int, Ge(1)] = 500


def sentence_entropies(table: PhraseTable, counts: Ints, sentences: Sentences, epsilon: float) -> Doubles:
    """Each sentence's bits, under its segmentation with the fewest.

    A source phrase has H(s) = -sum p(t|s) log2 p(t|s), with p the relative frequency by its rules' `counts`.
    """
    spans, phrases = match_spans(table, sentences)
    sizes = table.first_rule[phrases + 1] - table.first_rule[phrases]
    seen, phrase = counts[ranges(table.first_rule[phrases], sizes)], owners(offsets_of(sizes))
    probabilities = seen / np.bincount(phrase, seen)[phrase]
    bits = np.bincount(phrase, -probabilities * np.log2(probabilities))

    cost = np.full((len(sentences.words), spans["length"].max(initial=1)), np.inf)
    cost[spans["start"], spans["length"] - 1] = bits[spans["choices"]]
    return least_bits(cost, sentences, epsilon)


def least_bits(cost: Doubles, sentences: Sentences, epsilon: float) -> Doubles:
    """`cost[start, length - 1]` has the bits of each span of the sentences' words, or infinity if it has no phrase."""
    cost[np.isinf(cost[:, 0]), 0] = -np.log2(epsilon)
    least = np.full(sum(cost.shape), np.inf)  # the cheapest way to each word boundary of all the sentences in a row
    least[0] = 0
    for start, onward in enumerate(cost):
        reached = least[start + 1 : start + 1 + len(onward)]
        np.minimum(reached, least[start] + onward, out=reached)
    return np.diff(least[sentences.offsets])
