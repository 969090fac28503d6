"""Language-model state at both ends of a span's translation (Heafield et al. 2011).

A context is a row of integers. Its left words are the longest start of the translation that is an n-gram: only their
probabilities can change, and the word after them can only pay more back-off. Each is kept as the slot of its n-gram.
"""

from indicmt.engine.arrays import Ints, Records
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, widen
from indicmt.engine.lm.automaton import LanguageModel, advance, find_child, full_backoff, may_follow, state_of
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.trie import ROOT

RIGHT = 0  # the automaton's state after the last word
OPEN = 1  # whether the next word may still be a left word
COUNT = 2  # of the left words
LEFT = 3  # and from here on, their slots


def context_size(model: LanguageModel) -> int:
    size, level, children = LEFT, 1, model.slots["children"]
    while level < children[level]:  # the first slot of each order leads to that of the next
        size, level = size + 1, children[level]
    return size


@inner
def join(model: LanguageModel, filtered: bool, words: Records, tails: Ints, contexts: Ints, own: Ints) -> float:
    """Fill the context `own` for a rule's WORDs, whose gap k has `contexts[tails[k]]`. Return what joining them gains.

    The model's pair filter is used only if it is `filtered`.
    """
    own[RIGHT], own[OPEN], own[COUNT] = ROOT, True, 0
    gain, before = 0.0, widen(ROOT)
    for position in range(len(words)):
        alone = words[position]
        if alone.word >= GAP:
            gain += _attach(model, filtered, own, contexts[tails[alone.word - GAP]])
        elif own[OPEN] or own[RIGHT] != before:
            gain += _append(model, filtered, own, widen(alone.word)) - alone.logprob
        else:
            own[RIGHT] = alone.state
        before = widen(alone.state)
    return gain


@inner
def context_key(key: int, context: Ints) -> int:
    """The hash `key`, taken further by all that neighbours can see of a translation."""
    left = widen(context[LEFT + context[COUNT] - 1]) if context[COUNT] else widen(ROOT)
    return mix(key + 1, left << 32 | widen(context[RIGHT]) << 1 | context[OPEN])


@inner
def _attach(model: LanguageModel, filtered: bool, own: Ints, tail: Ints) -> float:
    if own[OPEN] and own[COUNT] == 0:
        for place in range(LEFT + tail[COUNT]):
            own[place] = tail[place]
        return 0.0
    slots, gain, alone = model.slots, 0.0, widen(ROOT)
    for place in range(LEFT, LEFT + tail[COUNT]):
        slot = widen(tail[place])
        gain += _append(model, filtered, own, widen(slots[slot].word)) - slots[slot].logprob
        alone = state_of(slots, slot)
        if own[RIGHT] == alone:  # what came before is forgotten
            own[RIGHT] = tail[RIGHT]
            return gain
    if not tail[OPEN]:
        state = widen(own[RIGHT])
        while state != alone and state != ROOT:
            gain += slots[state].backoff
            state = widen(slots[state].suffix)
        own[RIGHT], own[OPEN] = tail[RIGHT], False
    return gain


@inner
def _append(model: LanguageModel, filtered: bool, own: Ints, word: int) -> float:
    slots, state = model.slots, widen(own[RIGHT])
    if filtered and state != ROOT and not may_follow(model, slots[state].word, word):
        own[RIGHT], own[OPEN] = state_of(slots, word + 1), False
        return full_backoff(model, state) + slots[word + 1].logprob
    if own[OPEN]:
        slot = find_child(slots, state, word) if own[COUNT] else word + 1
        if slot != ROOT:
            own[LEFT + own[COUNT]], own[RIGHT] = slot, state_of(slots, slot)
            own[COUNT] += 1
            own[OPEN] = own[RIGHT] == slot
            return 0.0 + slots[slot].logprob
    logprob, own[RIGHT] = advance(model, state, word)
    own[OPEN] = False
    return logprob
