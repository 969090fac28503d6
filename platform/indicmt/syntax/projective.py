"""Making trees that the transition system can build, so that no sentence is lost to training."""

import numpy as np

from indicmt.engine.arrays import Longs, owners
from indicmt.engine.sentences import Sentences
from indicmt.errors import IndicMTError
from indicmt.syntax.treebank import NO_HEAD


def projective(trees: Sentences) -> Sentences:
    """The trees with one root each and no crossing arcs. Later roots hang from the first."""
    _check(trees)
    return Sentences.from_lists([_lifted(heads) for heads in trees.to_lists()])


def _check(trees: Sentences) -> None:
    sentence, heads = owners(trees.offsets), trees.words
    faulty = (heads < NO_HEAD) | (heads >= trees.lengths[sentence])
    if not faulty.any():
        above: Longs = np.where(heads == NO_HEAD, np.arange(len(heads)), trees.offsets[sentence] + heads)
        for _ in range(int(trees.lengths.max(initial=0)).bit_length()):  # each round doubles the climb
            above = above[above]
        faulty = heads[above] != NO_HEAD
    if faulty.any():
        raise IndicMTError(
            f"Sentence {sentence[faulty][0] + 1} of the treebank is not a tree: "
            "its heads form a cycle or lie outside it. Correct or remove it."
        )


def _lifted(heads: list[int]) -> list[int]:
    """Give the shortest non-projective arc to the grandparent, until none is left (Nivre and Nilsson, 2005)."""
    roots = [word for word, head in enumerate(heads) if head == NO_HEAD]
    for word in roots[1:]:
        heads[word] = roots[0]
    while arcs := _non_projective(heads):
        word = min(arcs, key=lambda word: abs(heads[word] - word))
        heads[word] = heads[heads[word]]
    return heads


def _non_projective(heads: list[int]) -> list[int]:
    """The words whose arc passes over a word that does not descend from their head."""
    descendants = [0] * len(heads)  # a bit for each
    for word in range(len(heads)):
        ancestor = word
        while ancestor != NO_HEAD:
            descendants[ancestor] |= 1 << word
            ancestor = heads[ancestor]
    return [
        word
        for word, head in enumerate(heads)
        if head != NO_HEAD and ((1 << max(word, head)) - (1 << min(word, head))) & ~descendants[head]
    ]
