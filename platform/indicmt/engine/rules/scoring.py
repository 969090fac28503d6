"""The four translation scores of counted rules."""

from typing import Literal

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs
from indicmt.engine.discounts import FALLBACK, estimate_discounts
from indicmt.engine.rules.counting import Rules

Smoothing = Literal["none", "kneser-ney"]


def score_rules(rules: Rules, counts: Longs, smoothing: Smoothing, masses: Doubles | None = None) -> Floats:
    """(rules, 4) the logarithms of p(s|t), lex(s|t), p(t|s) and lex(t|s).

    `masses` are what each rule's `counts` occurrences weigh together, if not one each.
    """
    amounts = counts if masses is None else masses
    taken = None
    if smoothing == "kneser-ney":
        taken = (estimate_discounts(counts) or FALLBACK).of(counts) * (amounts / counts)
    source, target = rules.source, rules.target
    scores = np.empty((len(counts), 4), np.float32)
    scores[:, 0] = np.log(_conditional(amounts, taken, source.node, target.node), dtype=np.float32)
    scores[:, 1] = source.lexical
    scores[:, 2] = np.log(_conditional(amounts, taken, target.node, source.node), dtype=np.float32)
    scores[:, 3] = target.lexical
    return scores


def _conditional(amounts: Longs | Doubles, taken: Doubles | None, phrase: Ints, given: Ints) -> Doubles:
    """What is `taken` goes to each phrase by the number of rules that it is in (Foster, Kuhn and Johnson 2006)."""
    if taken is None:
        return amounts / _totals(given, amounts)
    spread = np.bincount(phrase)[phrase] / len(amounts)
    return (amounts - taken + _totals(given, taken) * spread) / _totals(given, amounts)


def _totals(phrase: Ints, amounts: Longs | Doubles) -> Doubles:
    """For each rule, the sum over all the rules that share its phrase."""
    return np.bincount(phrase, amounts).take(phrase).astype(np.float64, copy=False)
