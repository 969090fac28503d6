"""Graphones: each is a source letter with the target letters that it stands for, which may be none."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Ints, offsets_of, owners
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie
from indicmt.engine.vocabulary import RESERVED
from indicmt.transliterate.edits import LetterPairs, align_letters, reestimate, uniform_edits

ROUNDS = 8  # of EM
RARITY = 5000  # a letter written some way less than once in so many times shows a mistake in the list


class Graphones(NamedTuple):
    """Indexed by id, in order of source letter. The reserved ids have no letters."""

    source: Ints
    target: Sentences

    @property
    def size(self) -> int:
        return len(self.source)

    def written(self, text: Sentences) -> Sentences:
        """The target letters of words of graphones."""
        return self.target.take(text.words).join(text.offsets)

    def mirrored(self) -> "Graphones":
        """For words that are read from their ends."""
        return self._replace(target=mirrored(self.target))

    def table(self) -> PhraseTable:
        """A rule from each letter to each of its graphones. Rules have no scores: the n-gram model does that work."""
        ids = np.arange(len(RESERVED), self.size, dtype=np.int32)
        singly, first_row = np.arange(len(ids) + 1), np.zeros(len(ids), np.uint8)
        sources, source = Trie.build(Sentences(self.source[ids], singly))
        targets, target = Trie.build(Sentences(ids, singly))
        return PhraseTable(
            sources=sources,
            first_rule=offsets_of(np.bincount(source)).astype(np.int32),
            targets=targets,
            target=target,
            alignments=Trie.build(Sentences.from_lists([]))[0],
            alignment=first_row,
            scores=np.zeros((len(ids), 0), np.float32),
            reorderings=np.zeros((1, 0), np.float32),
            reordering=first_row,
        )


def mirrored(words: Sentences) -> Sentences:
    """Each word backwards."""
    mirror = (words.offsets[:-1] + words.offsets[1:] - 1)[owners(words.offsets)]
    return words._replace(words=words.words[mirror - np.arange(len(words.words))])


def learn_graphones(pairs: LetterPairs, weights: Doubles) -> tuple[Graphones, Sentences]:
    """The graphones, and the pairs as words of them, without the pairs that look like mistakes."""
    edits = uniform_edits(pairs)
    for _ in range(ROUNDS):
        edits, _ = reestimate(pairs, edits, weights, rivals=np.zeros_like(weights))
    targets, target = Trie.build(align_letters(pairs, edits))
    letters = pairs.source.words
    keys, ids, counts = np.unique(letters * np.int64(targets.size) + target, return_inverse=True, return_counts=True)
    common = counts * RARITY >= np.bincount(letters)[keys // targets.size]
    source, target = np.divmod(np.pad(keys[common], (len(RESERVED), 0)), targets.size)
    renumbered = np.cumsum(common, dtype=np.int32) + np.int32(len(RESERVED) - 1)
    sound = np.logical_and.reduceat(common[ids], pairs.source.offsets[:-1])
    text = pairs.source._replace(words=renumbered[ids]).take(sound)
    return Graphones(source.astype(np.int32), targets.spell(target)), text
