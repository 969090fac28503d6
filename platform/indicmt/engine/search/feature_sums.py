"""The feature values of the stack search's derivations, but for those of the language models."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, Longs, Records, owners
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS
from indicmt.engine.search.features import BACKWARD, DISTORTION, FORWARD
from indicmt.engine.search.options import Options
from indicmt.engine.search.orientation import (
    BLOCK,
    FLOOR,
    away_from_phrase,
    shift_reduce,
    towards_block,
    towards_phrase,
)


class _Replay(NamedTuple):
    """What following a derivation needs."""

    sentences: Longs  # offsets into the source words
    sentence_of: Ints  # (source words,)
    translated_in: Longs  # (source words,) the latest derivation that has translated each
    blocks: Records  # the stack after each step of a sentence


def sum_features(options: Options, steps: Records, offsets: Longs, sentences: Longs) -> Doubles:
    """(derivations, features). Derivation i takes the steps `offsets[i]` up to `offsets[i + 1]`."""
    features = np.zeros((len(offsets) - 1, options.features.shape[1]))
    blocks = np.zeros(np.diff(offsets).max(initial=0) + 1, BLOCK)
    replay = _Replay(sentences, owners(sentences), np.full(sentences[-1], -1, np.int64), blocks)
    _sum_features(options, steps, offsets, replay, features)
    return features


@kernel
def _sum_features(options: Options, steps: Records, offsets: Longs, replay: _Replay, features: Doubles) -> None:
    orientations = options.reordering.shape[1] // 2
    for row in range(len(features)):
        remaining = last_start = last_end = top = 0
        last_option = -1
        for index in range(offsets[row], offsets[row + 1]):
            span, option = options.spans[steps[index].span], steps[index].option
            if remaining == 0:
                sentence = replay.sentence_of[span.start]
                replay.blocks[FLOOR].end = last_end = replay.sentences[sentence]
                remaining = replay.sentences[sentence + 1] - last_end
                last_start, last_option, top = -1, -1, FLOOR
            for feature in range(features.shape[1]):
                features[row, feature] += options.features[option, feature]

            start, end = widen(span.start), span.start + span.length
            features[row, DISTORTION] -= abs(start - last_end)
            backward = forward = towards_phrase(start, end, last_start, last_end)
            if orientations == HIERARCHICAL_ORIENTATIONS:
                beside = last_end if start >= last_end else last_start - 1
                forward = away_from_phrase(start >= last_end, replay.translated_in[beside] != row)
                backward = towards_block(start, end, replay.blocks, top)
                _take_step(replay, row, top, start, end)
                top += 1
            if orientations:
                features[row, BACKWARD + backward] += options.reordering[option, backward]
                if last_option >= 0:
                    features[row, FORWARD + forward] += options.reordering[last_option, orientations + forward]
            last_start, last_end, last_option = start, end, option
            remaining -= span.length


@inner
def _take_step(replay: _Replay, row: int, top: int, start: int, end: int) -> None:
    block = replay.blocks[top + 1]
    block.start, block.end, block.below = shift_reduce(start, end, replay.blocks, top)
    for word in range(start, end):
        replay.translated_in[word] = row
