"""Link posteriors of one sentence pair in one direction, under IBM Model 1 or the HMM (Vogel et al. 1996).

Each *word* of one sentence is emitted by a *state*, a word of the other sentence, or else by the null word.
States are numbered from 1: the HMM starts in state 0 and ends by a jump past the last one. A null word
leaves the state as it is (Och and Ney 2003). Jumps longer than REACH share one weight, so a step is a
short convolution plus a constant, and its cost is linear in the number of states.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats
from indicmt.engine.jit import inner
from indicmt.engine.rules.table import LINK_BASE

REACH = 7
FAR = 2 * REACH + 1  # an array of jumps holds those from -REACH to REACH, and then any longer one
LANES = 16  # loops over states run to a multiple of this, over zeros, which keeps them in SIMD instructions
WIDTH = LINK_BASE + LANES  # room for the states of the longest sentence, and a convolution's margins
ZERO, ONE = np.float32(0), np.float32(1)


class Trellis(NamedTuple):
    """One thread's work space for one direction."""

    emission: Floats  # (word, state) p(word | state), zero outside the sentence's states
    posterior: Floats  # (word, state)
    forward: Floats  # (words emitted, state) rows sum to 1
    scale: Floats  # (word,) the factor that made them do so
    null: Floats  # (word,) p(word | null), times the odds of the null word
    backward: Floats  # (state,) for the current word
    leave: Floats  # (state,) the factor that turns jump weights from a state into probabilities
    signal: Floats  # (REACH + state,) input of the convolution, with margins of zeros
    spread: Floats  # (state,) its output
    taps: Floats  # (jump,) its weights

    @staticmethod
    def allocate() -> "Trellis":
        tables = np.zeros((3, LINK_BASE, WIDTH), np.float32)
        rows = np.zeros((7, WIDTH), np.float32)
        return Trellis(*tables, *rows)


@inner
def padded(states: int) -> int:
    """The length of a loop over the start state and `states` others."""
    return (states // LANES + 1) * LANES


@inner
def model1_posteriors(trellis: Trellis, words: int, states: int) -> None:
    for word in range(words):
        total = np.float32(states) * trellis.null[word]
        for state in range(padded(states)):
            total += trellis.emission[word, state]
        for state in range(padded(states)):
            trellis.posterior[word, state] = trellis.emission[word, state] / total


@inner
def hmm_posteriors(trellis: Trellis, words: int, states: int, jumps: Floats, jump_counts: Floats) -> None:
    """The forward-backward algorithm. Adds the expected number of each jump to `jump_counts`, unless that is empty."""
    width = padded(states)
    for state in range(width + 2 * REACH):
        trellis.signal[state] = ONE if 0 < state - REACH <= states else ZERO
    _set_taps(trellis, jumps, 1)
    _convolve(trellis, width)
    for state in range(width):
        trellis.leave[state] = ONE / trellis.spread[state]
    _set_taps(trellis, jumps, -1)
    _forward(trellis, words, width)
    _set_taps(trellis, jumps, 1)
    _end(trellis, words, states, jumps)
    _backward(trellis, words, width, jumps, jump_counts)


@inner
def _set_taps(trellis: Trellis, jumps: Floats, sign: int) -> None:
    """With sign 1 a convolution sums over the jumps out of each state, with -1 over those into it."""
    for tap in range(FAR):
        trellis.taps[tap] = jumps[REACH + sign * (tap - REACH)] - jumps[FAR]
    trellis.taps[FAR] = jumps[FAR]


@inner
def _convolve(trellis: Trellis, width: int) -> None:
    total = ZERO
    for state in range(width):
        total += trellis.signal[REACH + state]
    for state in range(width):
        value = total * trellis.taps[FAR]
        for tap in range(FAR):
            value += trellis.taps[tap] * trellis.signal[state + tap]
        trellis.spread[state] = value


@inner
def _forward(trellis: Trellis, words: int, width: int) -> None:
    """Fill `forward`, and leave in `posterior` the part of it in which the word is not the null word's."""
    forward, posterior = trellis.forward, trellis.posterior
    for state in range(width):
        forward[0, state] = ONE if state == 0 else ZERO
    for word in range(words):
        for state in range(width):
            trellis.signal[REACH + state] = forward[word, state] * trellis.leave[state]
        _convolve(trellis, width)
        total = null = trellis.null[word]
        for state in range(width):
            posterior[word, state] = trellis.spread[state] * trellis.emission[word, state]
            total += posterior[word, state]
        trellis.scale[word] = scale = ONE / total
        for state in range(width):
            forward[word + 1, state] = scale * (posterior[word, state] + null * forward[word, state])


@inner
def _end(trellis: Trellis, words: int, states: int, jumps: Floats) -> None:
    """Start `backward` from the jump past the last state."""
    total = ZERO
    for state in range(padded(states)):
        trellis.backward[state] = jumps[min(REACH + states + 1 - state, FAR)] if state <= states else ZERO
        total += trellis.backward[state] * trellis.forward[words, state]
    for state in range(padded(states)):
        trellis.backward[state] /= total


@inner
def _backward(trellis: Trellis, words: int, width: int, jumps: Floats, jump_counts: Floats) -> None:
    backward = trellis.backward
    for remaining in range(words):
        word = words - 1 - remaining
        scale, null = trellis.scale[word], trellis.null[word]
        for state in range(width):
            trellis.signal[REACH + state] = scale * backward[state] * trellis.emission[word, state]
            trellis.posterior[word, state] *= scale * backward[state]
        if len(jump_counts):
            _count_jumps(trellis, word, width, jumps, jump_counts)
        _convolve(trellis, width)
        for state in range(width):
            backward[state] = trellis.leave[state] * trellis.spread[state] + scale * null * backward[state]


@inner
def _count_jumps(trellis: Trellis, word: int, width: int, jumps: Floats, jump_counts: Floats) -> None:
    """Count the near jumps that lead to `word`. The rest of its chance of having a link is a far jump."""
    far = ZERO
    for state in range(width):
        far += trellis.posterior[word, state]
    for jump in range(FAR):
        paths = ZERO
        for state in range(width):
            paths += trellis.forward[word, state] * trellis.leave[state] * trellis.signal[state + jump]
        jump_counts[jump] += paths * jumps[jump]
        far -= paths * jumps[jump]
    jump_counts[FAR] += far
