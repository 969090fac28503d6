"""The four translation scores of counted rules."""

from typing import Literal

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs
from indicmt.engine.discounts import FALLBACK, estimate_discounts
from indicmt.engine.rules.counting import Rules

Smoothing = Literal["none", "kneser-ney"]


def score_rules(rules: Rules, counts: Longs, smoothing: Smoothing) -> Floats:
    """(rules, 4) the logarithms of p(s|t), lex(s|t), p(t|s) and lex(t|s)."""
    conditional = _kneser_ney if smoothing == "kneser-ney" else _relative_frequency
    source, target = rules.source, rules.target
    scores = np.empty((len(counts), 4), np.float32)
    scores[:, 0] = np.log(conditional(counts, source.node, target.node), dtype=np.float32)
    scores[:, 1] = source.lexical
    scores[:, 2] = np.log(conditional(counts, target.node, source.node), dtype=np.float32)
    scores[:, 3] = target.lexical
    return scores


def _relative_frequency(counts: Longs, phrase: Ints, given: Ints) -> Doubles:
    return counts / _totals(given, counts)


def _kneser_ney(counts: Longs, phrase: Ints, given: Ints) -> Doubles:
    """What is discounted goes to each phrase by the number of rules that it is in (Foster, Kuhn and Johnson 2006)."""
    taken = (estimate_discounts(counts) or FALLBACK).of(counts)
    spread = np.bincount(phrase)[phrase] / len(counts)
    return (counts - taken + _totals(given, taken) * spread) / _totals(given, counts)


def _totals(phrase: Ints, amounts: Longs | Doubles) -> Doubles:
    """For each rule, the sum over all the rules that share its phrase."""
    return np.bincount(phrase, amounts).take(phrase).astype(np.float64, copy=False)
