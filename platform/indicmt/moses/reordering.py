"""Lexicalised reordering tables, of each type whose orientations the search tells apart."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, Longs, owners
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.trie import ROOT, Trie, edge_keys
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses.blocks import Block, read_blocks
from indicmt.moses.orientations import ReorderingType
from indicmt.moses.tables import SCORES, SOURCE, TARGET, Column, Widths, read_phrases, read_scores


class Reordering(NamedTuple):
    """Pair `keys[i]`, of a source and a target node, has the scores `rows[i]`."""

    sources: Trie
    targets: Trie  # only the root, if the scores depend on the source alone
    keys: Longs  # ascending
    rows: Ints
    scores: Floats  # as PhraseTable.reorderings. The last row has zeros, for the pairs that the table lacks.

    def find(self, sources: Index, targets: Index) -> Ints:
        """The rows of pairs of nodes, either of which may be ABSENT. Of a pair that is listed twice, the last."""
        wanted = edge_keys(sources, targets if self.targets.size > 1 else np.full_like(targets, ROOT))
        found = np.searchsorted(self.keys, wanted, side="right") - 1
        return np.where(self.keys[found] == wanted, self.rows[found], len(self.scores) - 1).astype(np.int32)

    def added_to(self, table: PhraseTable) -> PhraseTable:
        """A table with the same factors."""
        sources, targets = self.sources.find(table.sources), self.targets.find(table.targets)
        rows = self.find(sources[owners(table.first_rule)], targets[table.target])
        return table._replace(reorderings=self.scores, reordering=rows)


def read_reordering(
    path: Path, kind: ReorderingType, source: Vocabulary, target: Vocabulary, widths: Widths = (1, 1), whole: int = 1
) -> Reordering:
    """If target words have `whole` factors and the table reads fewer, lines with them all are for Moses2 alone."""
    source_parts, target_parts, row_parts = [], [], []
    score_parts: list[Floats] = []
    field = SCORES if kind.paired else TARGET
    blocks = read_blocks(path, field + 1)
    for block in _without_whole_words(blocks, whole) if kind.paired and whole > widths[TARGET] else blocks:
        distinct, rows = block.distinct(field)
        row_parts.append(rows + sum(map(len, score_parts)))
        score_parts.append(read_scores(distinct, kind.size, field))
        source_parts.append(read_phrases(block, SOURCE, source, factors=widths[SOURCE]))
        if kind.paired:
            target_parts.append(read_phrases(block, TARGET, target, factors=widths[TARGET]))
    if not row_parts:
        raise IndicMTError(f"{path} holds no phrase pairs.")
    scores, renumbered = np.unique(np.concatenate(score_parts), axis=0, return_inverse=True)
    sources, source_node = Column.concatenate(source_parts).to_trie()
    targets, target_node = Trie(np.array([-1], np.int64)), np.zeros_like(source_node)
    if kind.paired:
        targets, target_node = Column.concatenate(target_parts).to_trie()
    keys = edge_keys(source_node, target_node)
    order = np.argsort(keys, kind="stable")
    rows = renumbered[np.concatenate(row_parts)[order]].astype(np.int32)
    return Reordering(sources, targets, keys[order], rows, np.pad(scores, (0, 1)).take(kind.columns, axis=1))


def _without_whole_words(blocks: Iterable[Block], whole: int) -> Iterator[Block]:
    for block in blocks:
        worded = block.lengths(TARGET) > 0
        firsts, numbers = block.words(block.bounds[:, TARGET] * worded)
        kept = np.array([word.count("|") + 1 != whole for word in firsts], np.bool_)[numbers] | ~worded
        if kept.any():
            yield block.take(kept)
