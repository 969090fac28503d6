"""The four translation scores of counted rules."""

from typing import Literal

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs
from indicmt.engine.discounts import FALLBACK, estimate_discounts
from indicmt.engine.rules.counting import Rules

Smoothing = Literal["none", "kneser-ney"]
USUAL_SCORES = 4  # with which the scores of every trained table begin


def score_rules(rules: Rules, counts: Longs, smoothing: Smoothing, masses: Doubles | None = None) -> Floats:
    """(rules, 4) the logarithms of p(s|t), lex(s|t), p(t|s) and lex(t|s).

    `masses` are what each rule's `counts` occurrences weigh together, if not one each.
    """
    scores = np.empty((len(counts), USUAL_SCORES), np.float32)
    scores[:, 0::2] = phrase_logprobs(rules.source.node, rules.target.node, counts, smoothing, masses)
    scores[:, 1], scores[:, 3] = rules.source.lexical, rules.target.lexical
    return scores


def phrase_logprobs(source: Ints, target: Ints, counts: Longs, smoothing: Smoothing, masses: Doubles | None) -> Floats:
    """(pairs, 2) the logarithms of p(s|t) and p(t|s), for distinct pairs of numbered phrases."""
    amounts = counts if masses is None else masses
    taken = None
    if smoothing == "kneser-ney":
        taken = (estimate_discounts(counts) or FALLBACK).of(counts) * (amounts / counts)
    directions = (source, target), (target, source)
    return np.column_stack([np.log(_conditional(amounts, taken, *sides), dtype=np.float32) for sides in directions])


def _conditional(amounts: Longs | Doubles, taken: Doubles | None, phrase: Ints, given: Ints) -> Doubles:
    """What is `taken` goes to each phrase by the number of rules that it is in (Foster, Kuhn and Johnson 2006)."""
    if taken is None:
        return amounts / _totals(given, amounts)
    spread = np.bincount(phrase)[phrase] / len(amounts)
    return (amounts - taken + _totals(given, taken) * spread) / _totals(given, amounts)


def _totals(phrase: Ints, amounts: Longs | Doubles) -> Doubles:
    """For each rule, the sum over all the rules that share its phrase."""
    return np.bincount(phrase, amounts).take(phrase).astype(np.float64, copy=False)
