"""Options under one set of weights: scored, cut to the table limit, and put in the order that the search tries them."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs, Records, offsets_of
from indicmt.engine.bits import mix
from indicmt.engine.jit import kernel, widen
from indicmt.engine.lm.automaton import LanguageModel, advance, known
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS, ORIENTATIONS
from indicmt.engine.search.features import LANGUAGE_MODEL, reordering_places
from indicmt.engine.search.options import Options
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ROOT

# A target word, as the language model scores it with no context from before its phrase.
WORD = np.dtype([("word", "u4"), ("logprob", "f4"), ("state", "u4")])
# An option that made the table limit.
CHOICE = np.dtype(
    [
        ("forward_key", "i8"),  # equal for choices with equal forward scores
        ("score", "f4"),  # weighted, with the language model's score out of context
        ("option", "u4"),  # its row in Options
        ("begin", "u4"),  # its range of WORDs
        ("end", "u4"),
        ("first_word", "u4"),
        ("state", "u4"),  # of the language model, after the phrase alone
        ("backward", "f4", HIERARCHICAL_ORIENTATIONS),  # weighted
        ("forward", "f4", HIERARCHICAL_ORIENTATIONS),
    ]
)
COLUMN = np.dtype([("estimate", "f4"), ("choice", "u4")])


class Isolated(NamedTuple):
    """The language model's view of each option on its own, which no weight changes."""

    words: Records  # WORD, parallel to the options' words
    logprob: Floats  # (options,)


class Shortlist(NamedTuple):
    kept: Ints  # rows in Options
    first: Longs  # of each list
    scores: Floats


class Menu(NamedTuple):
    """Entered in orientation o, list c is `columns[o * len(choices):][first[c]:first[c + 1]]`, best first."""

    first: Longs
    choices: Records
    columns: Records
    words: Records
    best: Floats  # (lists,) the highest estimate in any orientation
    orientations: int  # as in PhraseTable


def score_in_isolation(model: LanguageModel, phrases: Sentences) -> Isolated:
    isolated = Isolated(np.empty(len(phrases.words), WORD), np.zeros(phrases.size, np.float32))
    _score_phrases(model, phrases, isolated)
    return isolated


def shortlist(options: Options, isolated: Isolated, weights: Doubles, limit: int) -> Shortlist:
    """The `limit` best options of each list as Moses picks them, where each list starts, and their scores."""
    scores = np.empty(len(options.features), np.float32)
    _weigh_features(options.features, isolated.logprob, weights, scores)
    counts = np.diff(options.first)
    first = offsets_of(np.minimum(counts, limit) if limit else counts)
    kept = _best_first(scores, options.first, first)
    return Shortlist(kept, first, scores[kept])


def weigh(options: Options, isolated: Isolated, weights: Doubles, listed: Shortlist) -> Menu:
    kept, first, scores = listed
    orientations = options.reordering.shape[1] // 2
    reordering = options.reordering.take(kept, axis=0) * weights[reordering_places(orientations)].astype(np.float32)
    backward, forward = np.hsplit(reordering, 2) if orientations else np.zeros((2, len(kept), ORIENTATIONS), np.float32)
    kinds = backward.shape[1]
    choices = np.zeros(len(kept), CHOICE)
    choices["score"], choices["option"] = scores, kept
    choices["backward"][:, :kinds], choices["forward"][:, :kinds] = backward, forward
    choices["begin"], choices["end"] = options.words.offsets[kept], options.words.offsets[kept + 1]
    _describe(isolated.words, choices)
    # Unlike Moses's, the estimates count the reordering model, which spares the search most of its errors.
    onward = scores + np.maximum.reduce(list(forward.T))
    columns = np.empty((kinds, len(kept)), COLUMN)
    for orientation, column in enumerate(columns):
        estimates = onward + backward[:, orientation]
        column["choice"] = order = _best_first(estimates, first, first)
        column["estimate"] = estimates[order]
    best = columns["estimate"][:, first[:-1]].max(axis=0)
    return Menu(first, choices, columns.ravel(), isolated.words, best, orientations)


def _best_first(values: Floats, offsets: Longs, first: Longs) -> Ints:
    order = np.empty(first[-1], np.int32)
    _select(values, offsets, first, order)
    return order


@kernel
def _select(values: Floats, offsets: Longs, first: Longs, order: Ints) -> None:
    """Fill each run of `order` with the indices of the greatest values of the matching run, descending."""
    for run in range(len(first) - 1):
        begin, end = first[run], first[run + 1]
        filled = begin
        for index in range(offsets[run], offsets[run + 1]):
            if filled < end:
                filled += 1
            elif values[index] <= values[order[end - 1]]:
                continue
            place = filled - 1
            while place > begin and values[order[place - 1]] < values[index]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = index


@kernel
def _weigh_features(features: Floats, logprobs: Floats, weights: Doubles, scores: Floats) -> None:
    """A matrix product would round a row differently in different batches."""
    for option in range(len(scores)):
        total = weights[LANGUAGE_MODEL] * logprobs[option]
        for feature in range(len(weights)):
            total += weights[feature] * features[option, feature]
        scores[option] = total


@kernel
def _score_phrases(model: LanguageModel, phrases: Sentences, isolated: Isolated) -> None:
    for phrase in range(len(isolated.logprob)):
        state = ROOT
        for position in range(phrases.offsets[phrase], phrases.offsets[phrase + 1]):
            entry = isolated.words[position]
            if phrases.words[position] >= GAP:  # the words after it have no context either
                entry.word, entry.logprob = phrases.words[position], 0
                entry.state = state = ROOT
                continue
            entry.word = word = known(model, phrases.words[position])
            entry.logprob, state = advance(model, state, word)
            entry.state = state
            isolated.logprob[phrase] += entry.logprob


@kernel
def _describe(words: Records, choices: Records) -> None:
    for index in range(len(choices)):
        choice = choices[index]
        for orientation in range(HIERARCHICAL_ORIENTATIONS):
            choice.forward_key = mix(choice.forward_key, widen(choice.forward[orientation] * 2.0**30))
        if choice.end > choice.begin:
            choice.first_word, choice.state = words[choice.begin].word, words[choice.end - 1].state
