"""Removing the options that would lose or invent meaning, so that no derivation can."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Index, Ints, Longs, Mask, Records, offsets_of, owners, ranges
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.options import Options, gather_options, touches
from indicmt.engine.sentences import Sentences

NO_AMOUNT = -1
MAX_INSERTED = 1  # target words within an amount that translate none of it, such as a classifier


class Demands(NamedTuple):
    """What each source word of a batch asks of the option that translates it."""

    least: Mask  # it needs a negator
    most: Mask  # it allows one
    essential: Mask  # it needs a word that can stand for it
    amount: Ints  # the first word of its amount, or NO_AMOUNT
    exempt: Mask  # its translation is forced
    fallback: Ints  # the target id to write if no option of its own is left


class Judge(NamedTuple):
    negators: Longs  # how many each option writes
    stands_for: Callable[[int, int], bool] = lambda *_: True  # takes a target id, and the place of a source word


def sift(options: Options, demands: Demands, judge: Judge) -> Options:
    """Every word keeps an option of its own, so the search can always finish."""
    spans = options.spans.copy()
    # Spans share a list only if they ask nothing special of it.
    special = touches(spans, demands.most | demands.essential | demands.exempt | (demands.amount != NO_AMOUNT))
    keys = np.where(special, len(options.first) + np.arange(len(spans)), spans["choices"])
    _, examples, choices = np.unique(keys, return_index=True, return_inverse=True)
    lists = spans[examples]
    counts = np.diff(options.first)[lists["choices"]]
    rows, list_of = ranges(options.first[lists["choices"]], counts), owners(offsets_of(counts))

    negators = judge.negators[rows]
    sound = (_sums(lists, demands.least)[list_of] <= negators) & (negators <= _sums(lists, demands.most)[list_of])
    close = np.flatnonzero(special[examples][list_of] & sound)
    sound[close] = _faithful(options, rows[close], lists[list_of[close]], demands, judge)
    sound |= touches(lists, demands.exempt)[list_of]

    counts = np.bincount(list_of[sound], minlength=len(lists))
    spans["choices"] = (np.cumsum(counts > 0) - 1)[choices]
    rows = rows[sound]
    kept = Options(
        spans[counts[choices] > 0],
        offsets_of(counts[counts > 0]),
        options.words.take(rows),
        options.links.take(rows),
        options.features[rows],
        options.reordering[rows],
    )
    return _completed(kept, demands)


def _sums(spans: Records, words: Mask) -> Longs:
    before = offsets_of(words)
    return before[spans["start"] + spans["length"]] - before[spans["start"]]


def _faithful(options: Options, rows: Index, spans: Records, demands: Demands, judge: Judge) -> Mask:
    """Which of these options, each with its span, translate the essential words and leave amounts whole."""
    links, size = options.links.take(rows), len(demands.amount)
    option = owners(links.offsets).astype(np.int64)
    written, read = np.divmod(links.words, LINK_BASE)
    read = read + spans["start"][option]
    words = options.words.words[options.words.offsets[rows][option] + written]
    met = demands.essential[read]
    pairs, pair_of = np.unique(words[met].astype(np.int64) * size + read[met], return_inverse=True)
    met[met] = np.array([judge.stands_for(*divmod(pair, size)) for pair in pairs.tolist()], np.bool_)[pair_of]
    translated = np.unique(option[met] * size + read[met]) // size
    faithful = np.bincount(translated, minlength=len(rows)) == _sums(spans, demands.essential)

    # An amount's words are written together, and at the option's edge if the amount goes on beyond it.
    amount = np.append(demands.amount, NO_AMOUNT)
    inside = amount[read] != NO_AMOUNT
    places = np.unique((option * size + amount[read])[inside] * LINK_BASE + written[inside])
    groups, first, counts = np.unique(places // LINK_BASE, return_index=True, return_counts=True)
    (owner, name), low, high = (
        np.divmod(groups, size),
        places[first] % LINK_BASE,
        places[first + counts - 1] % LINK_BASE,
    )
    starts, ends = spans["start"][owner], (spans["start"] + spans["length"])[owner]
    broken = high + 1 - low - counts > MAX_INSERTED
    broken |= (name < starts) & (low > 0)
    broken |= (amount[ends] == name) & (high + 1 < options.words.lengths[rows][owner])
    faithful[owner[broken]] = False
    return faithful


def _completed(options: Options, demands: Demands) -> Options:
    """With the fall-backs, which cost what passing a word through does."""
    lacking = ~demands.exempt
    lacking[options.spans["start"][options.spans["length"] == 1]] = False
    if not lacking.any():
        return options
    words = demands.fallback[lacking]
    alone = Sentences(words, np.arange(len(words) + 1))
    extra = gather_options([], alone, words, (), np.zeros(len(words), np.bool_), options.features.shape[1])
    extra.spans["start"] = np.flatnonzero(lacking)
    joined = Options.concatenate([options, extra])
    return joined._replace(spans=joined.spans[np.lexsort((joined.spans["length"], joined.spans["start"]))])
