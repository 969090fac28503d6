"""The neural joint model in the stack search.

It reads the source around a span, so spans cannot share their options' scores. Each gets a list of its own, scored as
if nothing were known of the words before the phrase. That steers the queue and the future cost, not the table limit.
The search then scores each phrase's first words again, with their history.
"""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Ints, Longs, Records, offsets_of, ranges
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.neural.affiliation import affiliate
from indicmt.engine.neural.network import HISTORY, Network
from indicmt.engine.neural.scoring import AT_START, NO_HISTORY, Scorer, make_scorer, new_cache, remember, score_word
from indicmt.engine.search.options import Options
from indicmt.engine.search.weighing import Shortlist
from indicmt.engine.sentences import Sentences


class JointModel(NamedTuple):
    network: Network
    place: int  # in the feature vector


class Joint(NamedTuple):
    """The model as one search sees it."""

    scorer: Scorer
    words: Sentences  # of each option, by the scorer's numbers
    affiliations: Ints  # of those words, from the start of the span
    provisional: Floats  # (choices,) the part of each one's score that its history will change
    weight: float
    place: int


_NONE = np.zeros(0, np.int32)
NO_JOINT = Joint(
    Scorer(np.zeros((0, 0), np.float32), np.zeros((0, 0, 0), np.float32), np.zeros(0, np.float32)),
    Sentences(_NONE, np.zeros(1, np.int64)),
    _NONE,
    np.zeros(0, np.float32),
    weight=0.0,
    place=-1,
)


def weigh_jointly(
    model: JointModel, source: Sentences, options: Options, words: Ints, listed: Shortlist, weights: Doubles
) -> tuple[Joint, Records, Shortlist]:
    """Also the spans with their own lists, and those lists. `words` are the options', as the network knows them."""
    spans = options.spans.copy()
    counts = np.diff(listed.first)[spans["choices"]]
    copies = ranges(listed.first[spans["choices"]], counts)
    spans["choices"] = np.arange(len(spans))
    scorer, numbers = make_scorer(model.network, source, words)
    affiliations = affiliate(options.words.offsets, options.links)[:, 0].copy()
    provisional, alone = np.zeros((2, len(copies)), np.float32)
    weight = float(weights[model.place])
    joint = Joint(scorer, options.words._replace(words=numbers), affiliations, provisional, weight, model.place)
    _score_alone(joint, new_cache(), listed.kept[copies], np.repeat(spans["start"], counts), alone)
    return joint, spans, Shortlist(listed.kept[copies], offsets_of(counts), listed.scores[copies] + weight * alone)


def joint_logprobs(joint: Joint, options: Ints, starts: Ints, sentences: Longs) -> Doubles:
    """Of each sentence, which writes `options[sentences[i]:sentences[i + 1]]` for the spans at those `starts`."""
    logprobs = np.zeros(len(sentences) - 1)
    _score_sentences(joint, new_cache(), options.astype(np.int32), starts, sentences, logprobs)
    return logprobs


@inner
def score_phrase(joint: Joint, cache: Records, option: int, start: int, history: int, limit: int) -> tuple[float, int]:
    """The log probability of the option's first `limit` words, and the history after all its words."""
    begin, total = joint.words.offsets[option], 0.0
    for position in range(begin, joint.words.offsets[option + 1]):
        word = widen(joint.words.words[position])
        if position - begin < limit:
            total += score_word(joint.scorer, cache, start + joint.affiliations[position], history, word)
        history = remember(history, word)
    return total, history


@kernel
def _score_alone(joint: Joint, cache: Records, options: Ints, starts: Ints, logprobs: Floats) -> None:
    for choice in range(len(options)):
        option, start, nothing = widen(options[choice]), widen(starts[choice]), widen(NO_HISTORY)
        joint.provisional[choice] = score_phrase(joint, cache, option, start, nothing, widen(HISTORY))[0]
        logprobs[choice] = score_phrase(joint, cache, option, start, nothing, len(joint.affiliations))[0]


@kernel
def _score_sentences(
    joint: Joint, cache: Records, options: Ints, starts: Ints, sentences: Longs, logprobs: Doubles
) -> None:
    for sentence in range(len(logprobs)):
        history = widen(AT_START)
        for step in range(sentences[sentence], sentences[sentence + 1]):
            option, start = widen(options[step]), widen(starts[step])
            logprob, history = score_phrase(joint, cache, option, start, history, len(joint.affiliations))
            logprobs[sentence] += logprob
