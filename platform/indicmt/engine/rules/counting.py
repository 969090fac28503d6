"""From the occurrences of rules, of whatever kind, to distinct rules and their counts."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints
from indicmt.engine.numbering import Groups, group, pair_keys
from indicmt.engine.rules.alignments import commonest, transpose
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie


class Phrases(NamedTuple):
    """One side of a list of rules, or of their occurrences."""

    trie: Trie
    node: Ints
    lexical: Floats  # the logarithm of this side's lexical weight, given the other side


class Rules(NamedTuple):
    """A list of rules, or of their occurrences."""

    source: Phrases
    target: Phrases
    alignments: Sentences  # distinct ascending lists of links
    alignment: Ints  # each rule's list


def count_rules(occurrences: Rules, weights: Floats | None = None) -> tuple[Rules, Groups]:
    """The distinct rules, in order of source node and then target node, and the occurrences of each.

    A rule takes its lexical weights from its commonest alignment, by the occurrences' `weights` if they have any.
    As in Moses, each direction breaks ties in its own way, and the alignment that is kept is the one behind lex(t|s).
    """
    source, target, alignments, alignment = occurrences
    groups = group(pair_keys(source.node, target.node))
    direct = commonest(groups, alignment, alignments, weights)
    inverse = commonest(groups, alignment, transpose(alignments), weights)
    return Rules(_take(source, inverse), _take(target, direct), alignments, np.take(alignment, direct)), groups


def _take(phrases: Phrases, rows: Ints) -> Phrases:
    return Phrases(phrases.trie, phrases.node.take(rows), phrases.lexical.take(rows))
