"""Our tables as the lines of Moses's phrase, rule and reordering tables."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Index, Ints, Mask, offsets_of, owners
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.rules.table import LINK_BASE, PhraseTable
from indicmt.engine.sentences import Sentences
from indicmt.moses.hierarchy import HEAD, NON_TERMINAL
from indicmt.moses.lines import NUMBER, Field, Texts, in_blocks, joined, texts


class TableWriter(NamedTuple):
    """Lines come grouped by source phrase, in the table's order, by which the search breaks ties."""

    table: PhraseTable
    source: Texts  # see `symbols`
    target: Texts
    hierarchical: bool
    placeholders: Ints  # (kinds, 2) their source and target ids

    @staticmethod
    def symbols(tokens: list[str]) -> Texts:
        """The token of each id and, last, of a gap."""
        return texts([*tokens, NON_TERMINAL], "{} ")

    def rule_lines(self) -> Iterator[str]:
        table, bars = self.table, f"{HEAD} |||" if self.hierarchical else "|||"
        for rules, read, written in self._blocks():
            links = self._links(table.alignments.spell(table.alignment[rules]), read, written)
            distinct, choices = np.unique(links.words, return_inverse=True)
            points = texts(f" {link % LINK_BASE}-{link // LINK_BASE}" for link in distinct.tolist())
            scores = Field.numbers(np.exp(table.scores[rules], dtype=np.float64), f" {NUMBER}")
            phrases = self._phrases(read, written, bars)
            yield joined(
                [*phrases, scores, " |||", Field(points, links._replace(words=choices.astype(np.int32))), "\n"]
            )

    def reordering_lines(self) -> Iterator[str]:
        rows = np.exp(self.table.reorderings, dtype=np.float64).tolist()
        scores = texts((" ".join(map(NUMBER.format, row)) for row in rows), " {}\n")
        for rules, read, written in self._blocks():
            yield joined([*self._phrases(read, written, "|||"), Field.of(scores, self.table.reordering[rules])])

    def _blocks(self) -> Iterator[tuple[Index, Sentences, Sentences]]:
        table, source = self.table, owners(self.table.first_rule)
        for rules in in_blocks(0, table.size):
            yield rules, table.sources.spell(source[rules]), table.targets.spell(table.target[rules])

    def _phrases(self, read: Sentences, written: Sentences, bars: str) -> list[Field | str]:
        source, target = (
            Field(symbols, side._replace(words=np.minimum(side.words, len(symbols) - 1)))
            for symbols, side in ((self.source, read), (self.target, written))
        )
        return [source, f"{bars} ", target, bars]

    def _links(self, links: Sentences, read: Sentences, written: Sentences) -> Sentences:
        """With the gaps' links, by which Moses pairs non-terminals. Moses2 wants a placeholder linked to one word."""
        rule = owners(links.offsets)
        to, from_ = np.divmod(links.words, LINK_BASE)
        kept = self._is_sound(read.words[read.offsets[rule] + from_], written.words[written.offsets[rule] + to])
        gaps = np.flatnonzero(written.words >= GAP)
        gapped = owners(written.offsets)[gaps]
        source_gaps = np.flatnonzero(read.words >= GAP)
        partners = source_gaps[np.searchsorted(source_gaps, read.offsets[gapped]) + written.words[gaps] - GAP]
        pairs = (gaps - written.offsets[gapped]) * LINK_BASE + partners - read.offsets[gapped]
        rule, points = np.concatenate([rule[kept], gapped]), np.concatenate([links.words[kept], pairs])
        ordered = points[np.argsort(rule, kind="stable")].astype(np.int32)
        return Sentences(ordered, offsets_of(np.bincount(rule, minlength=links.size)))

    def _is_sound(self, source: Ints, target: Ints) -> Mask:
        """Which linked words are no placeholder on the source's side, or the same one on both."""
        return ((source[:, None] != self.placeholders[:, 0]) | (target[:, None] == self.placeholders[:, 1])).all(axis=1)
