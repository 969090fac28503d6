"""Labelling each word of a sentence from left to right, by features that templates describe."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, Longs
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, kernel, widen
from indicmt.engine.threads import thread_map
from indicmt.syntax.learner import Learner, best_class, row_of, score, tick, update
from indicmt.syntax.lexicon import TRAITS

_SOURCES = (*TRAITS, "tag", "earlier")
_TAG, _EARLIER = len(TRAITS), len(TRAITS) + 1
_OUTSIDE = -1  # any trait of a place beyond the sentence
_SHARD = 2000  # sentences


class Text(NamedTuple):
    offsets: Longs  # of the sentences
    types: Ints  # for each word, its row of `traits`
    traits: Ints  # [type, trait]
    earlier: Ints  # each word's label from an earlier pass
    tags: Ints  # each word's label from this pass, filled in as it goes


class Templates(NamedTuple):
    """Feature i joins the parts from `offsets[i]` up to `offsets[i + 1]`."""

    offsets: Longs
    sources: Longs  # for each part, what it reads
    shifts: Longs  # and how far from the word

    @staticmethod
    def parse(templates: Sequence[str]) -> "Templates":
        """From such as "tag@-1 word": the tag of the word before, joined with the word. An empty one is the bias."""
        parts = [part.partition("@") for template in templates for part in template.split()]
        return Templates(
            np.cumsum([0, *(len(template.split()) for template in templates)]),
            np.array([_SOURCES.index(source) for source, _, _ in parts]),
            np.array([int(shift or 0) for _, _, shift in parts]),
        )


class _Work(NamedTuple):
    rows: Ints
    scores: Floats

    @staticmethod
    def of(templates: Templates, weights: Floats) -> "_Work":
        return _Work(np.zeros(len(templates.offsets) - 1, np.int32), np.zeros(weights.shape[1], np.float32))


def label(weights: Floats, templates: Templates, text: Text, jobs: int) -> Ints:
    """The best class for each word."""
    text = text._replace(tags=np.zeros_like(text.types))

    def work(first: int) -> None:
        shard = text._replace(offsets=text.offsets[first : first + _SHARD + 1])
        _label(weights, templates, shard, _Work.of(templates, weights))

    thread_map(work, range(0, len(text.offsets) - 1, _SHARD), jobs)
    return text.tags


def train_epoch(learner: Learner, templates: Templates, text: Text, gold: Ints, random: np.random.Generator) -> None:
    """Learn from each sentence once, in random order. Words whose `gold` is -1 teach nothing."""
    order = random.permutation(len(text.offsets) - 1)
    _train(learner, templates, text, gold, order, _Work.of(templates, learner.weights))


@kernel
def _label(weights: Floats, templates: Templates, text: Text, work: _Work) -> None:
    for sentence in range(len(text.offsets) - 1):
        for word in range(text.offsets[sentence], text.offsets[sentence + 1]):
            _features(weights, templates, text, sentence, word, work.rows)
            score(weights, work.rows, work.scores)
            text.tags[word] = best_class(work.scores, -1)


@kernel
def _train(learner: Learner, templates: Templates, text: Text, gold: Ints, order: Longs, work: _Work) -> None:
    """Features see the model's own tags, so that it learns to recover from its mistakes."""
    for sentence in order:
        for word in range(text.offsets[sentence], text.offsets[sentence + 1]):
            _features(learner.weights, templates, text, sentence, word, work.rows)
            score(learner.weights, work.rows, work.scores)
            text.tags[word] = best_class(work.scores, -1)
            if gold[word] >= 0:
                update(learner, work.rows, work.scores, gold[word], best_class(work.scores, gold[word]))
            tick(learner)


@inner
def _features(weights: Floats, templates: Templates, text: Text, sentence: int, word: int, rows: Ints) -> None:
    start, end = text.offsets[sentence], text.offsets[sentence + 1]
    for feature in range(len(rows)):
        key = 1
        for part in range(templates.offsets[feature], templates.offsets[feature + 1]):
            place = word + templates.shifts[part]
            key = mix(key, _read(text, templates.sources[part], place) if start <= place < end else _OUTSIDE)
        rows[feature] = row_of(weights, feature, key)


@inner
def _read(text: Text, source: int, word: int) -> int:
    if source == _TAG:
        return widen(text.tags[word])
    if source == _EARLIER:
        return widen(text.earlier[word])
    return widen(text.traits[text.types[word], source])
