"""Tagging a treebank with the mistakes that new text would get, so that a parser learns how far to trust tags."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from indicmt.syntax.tagger import Tagger
from indicmt.syntax.treebank import Forest, Sentence


def jackknifed(treebank: Forest, new_tagger: Callable[[Forest], Tagger], folds: int) -> Forest:
    """The treebank, of two sentences or more, with each fold tagged by a tagger trained on the rest.

    A fold is a run of sentences, so that the words of one document are new to its tagger.
    """
    sentences = treebank.sentences()
    tagged: list[Sentence] = []
    for start, end in pairwise(np.unique(np.linspace(0, len(sentences), folds + 1).astype(int))):
        tagger = new_tagger(Forest.of(sentences[:start] + sentences[end:]))
        tagged += tagger.tag(Forest.of(sentences[start:end])).sentences()
    return Forest.of(tagged)
