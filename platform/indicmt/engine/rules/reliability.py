"""Further scores of phrase pairs, which tell how far those of a rare pair can be trusted."""

from collections.abc import Sequence

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs, owners
from indicmt.engine.numbering import group, pair_keys
from indicmt.engine.rules.counting import Rules
from indicmt.engine.rules.scoring import phrase_logprobs
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, Trie

STEM_LENGTH = 3  # characters; longer stems tell little that the words do not
# Where tuning starts, beside 0.2 for each of the usual four scores.
RELIABILITY_WEIGHTS = (0.1, 0.05, 0.1, 0.05, 0.05)


def score_reliability(
    rules: Rules, counts: Longs, masses: Doubles, texts: Sequence[Sentences], stems: Sequence[Ints]
) -> Floats:
    """(rules, 5) minus one over the count, then the logarithms of p(s|t) and p(t|s) in stems, and in the whole text.

    The last two divide by all of a phrase's occurrences in `texts`, also those that the links allowed no pair for.
    `stems` has each word's stem. Both have the source first.
    """
    scores = np.empty((len(counts), len(RELIABILITY_WEIGHTS)), np.float32)
    scores[:, 0] = -1 / counts
    sides = rules.source, rules.target
    source, target = (_in_stems(side.trie, own).take(side.node) for side, own in zip(sides, stems, strict=True))
    alike = group(pair_keys(source, target))
    pair, first = alike.numbers(), alike.firsts()
    pooled = np.bincount(pair, counts).astype(np.int64), np.bincount(pair, masses).astype(np.float64)
    scores[:, 1:3] = phrase_logprobs(source[first], target[first], pooled[0], "kneser-ney", pooled[1]).take(pair, 0)
    for column, side, text in zip((4, 3), sides, texts, strict=True):
        scores[:, column] = np.log(masses / (_occurrences(side.trie, text).take(side.node) + 1))
    return scores


def _in_stems(phrases: Trie, stems: Ints) -> Ints:
    """A number for each node, which those share whose words have the same stems."""
    numbers = np.zeros(phrases.size, np.int32)
    for level in phrases.levels():
        keys = phrases.keys[level]
        numbers[level] = level.start + group(pair_keys(numbers[keys >> 32], stems[keys.astype(np.int32)])).numbers()
    return numbers


def _occurrences(phrases: Trie, text: Sentences) -> Longs:
    """How often each node's words stand in a line of `text`."""
    counts = np.zeros(phrases.size, np.int64)
    places = np.argsort(text.words, kind="stable")  # bisection is quicker on sorted queries
    ends, nodes = text.offsets[1:][owners(text.offsets)][places], np.zeros(len(places), np.int32)
    while len(places):
        nodes = phrases.children(nodes, text.words[places])
        counts += np.bincount(nodes[nodes != ABSENT], minlength=phrases.size)
        going = (nodes != ABSENT) & (places + 1 < ends)
        places, ends, nodes = places[going] + 1, ends[going], nodes[going]
    return counts
