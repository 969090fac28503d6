"""Moses's phrase and reordering tables: lines of `source ||| target ||| scores ||| alignment ||| ...`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Ints, offsets_of, owners
from indicmt.engine.rules.table import LINK_BASE, PhraseTable
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import ABSENT, ROOT, Trie, edge_keys
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses.blocks import Block, read_blocks

SOURCE, TARGET, SCORES, ALIGNMENT = range(4)
LOWEST_SCORE = -100.0  # Moses's floor for the natural logarithm of a score
MAX_SOURCE_WORDS = 20  # Moses never looks up a longer phrase
FACTORS_OR_LABEL = re.compile(r".*\|.*|\[.*\]")
LINK = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")


class Column(NamedTuple):
    """A field of many lines, with most repeats left out: line i holds `values` number `rows[i]`."""

    values: Sentences
    rows: Ints

    @staticmethod
    def concatenate(parts: list["Column"]) -> "Column":
        shifts = offsets_of(np.array([part.values.size for part in parts])).tolist()
        rows = [part.rows + shift for part, shift in zip(parts, shifts, strict=False)]
        return Column(Sentences.concatenate([part.values for part in parts]), np.concatenate(rows))

    def to_trie(self) -> tuple[Trie, Ints]:
        """The trie of the values, and each line's node."""
        trie, nodes = Trie.build(self.values)
        return trie, nodes[self.rows]

    def find(self, trie: Trie) -> Ints:
        """Each line's node in another trie, or ABSENT."""
        lengths = self.values.lengths
        nodes = np.full(self.values.size, ROOT, np.int32)
        going = np.arange(self.values.size)
        for depth in range(lengths.max(initial=0)):
            going = going[(lengths[going] > depth) & (nodes[going] != ABSENT)]
            nodes[going] = trie.children(nodes[going], self.values.words[self.values.offsets[going] + depth])
        return nodes[self.rows]


class Rules(NamedTuple):
    sources: Column
    targets: Column
    links: Column


def phrase_pairs(block: Block, source: Vocabulary, target: Vocabulary) -> Rules:
    return Rules(read_phrases(block, SOURCE, source), read_phrases(block, TARGET, target), read_links(block))


def read_phrase_table(
    path: Path,
    score_count: int,
    source: Vocabulary,
    target: Vocabulary,
    rules_of: Callable[[Block, Vocabulary, Vocabulary], Rules] = phrase_pairs,
) -> PhraseTable:
    """A table without reordering scores, whose words join the vocabularies. Rules of one source keep their order.

    Rules that Moses would never use, with an empty or overlong source phrase, are left out.
    """
    parts, score_parts = [], []
    for block in read_blocks(path, ALIGNMENT + 1):
        score_parts.append(read_scores(block, score_count))
        parts.append(rules_of(block, source, target))
    if not score_parts:
        raise IndicMTError(f"{path} holds no phrase pairs.")
    phrases = Column.concatenate([part.sources for part in parts])
    sources, source_node = phrases.to_trie()
    targets, target_node = Column.concatenate([part.targets for part in parts]).to_trie()
    alignments, alignment = Column.concatenate([part.links for part in parts]).to_trie()
    rules = np.argsort(source_node, kind="stable")
    lengths = phrases.values.lengths[phrases.rows[rules]]
    rules = rules[(lengths > 0) & (lengths <= MAX_SOURCE_WORDS)]
    return PhraseTable(
        sources=sources,
        first_rule=offsets_of(np.bincount(source_node[rules], minlength=sources.size)).astype(np.int32),
        targets=targets,
        target=target_node[rules],
        alignments=alignments,
        alignment=alignment[rules],
        scores=np.concatenate(score_parts)[rules],
        reorderings=np.zeros((1, 0), np.float32),
        reordering=np.zeros(len(rules), np.int32),
    )


def add_reordering(
    tables: list[PhraseTable], path: Path, score_count: int, source: Vocabulary, target: Vocabulary
) -> list[PhraseTable]:
    """The tables with the scores of a bidirectional-fe reordering table. A pair that it lacks scores zero."""
    source_parts, target_parts, row_parts = [], [], []
    score_parts = [np.zeros((1, score_count), np.float32)]
    for block in read_blocks(path, SCORES + 1):
        distinct, rows = block.distinct(SCORES)
        row_parts.append(rows + sum(map(len, score_parts)))
        score_parts.append(read_scores(distinct, score_count))
        source_parts.append(read_phrases(block, SOURCE, source))
        target_parts.append(read_phrases(block, TARGET, target))
    if not row_parts:
        raise IndicMTError(f"{path} holds no phrase pairs.")
    reorderings, renumbered = np.unique(np.concatenate(score_parts), axis=0, return_inverse=True)
    # One more row than there are lines: the zeros, which ABSENT selects.
    row = renumbered[np.concatenate([*row_parts, [0]])].astype(np.int32)
    sources, targets = Column.concatenate(source_parts), Column.concatenate(target_parts)
    return [
        table._replace(reorderings=reorderings, reordering=row[_last_lines(table, sources, targets)])
        for table in tables
    ]


def _last_lines(table: PhraseTable, sources: Column, targets: Column) -> Ints:
    """For each rule, the last line with its two phrases, or ABSENT."""
    keys = edge_keys(sources.find(table.sources), targets.find(table.targets))  # negative if either is ABSENT
    lines = np.argsort(keys, kind="stable")
    wanted = edge_keys(owners(table.first_rule), table.target)
    found = lines[np.searchsorted(keys[lines], wanted, side="right") - 1]
    return np.where(keys[found] == wanted, found, ABSENT).astype(np.int32)


def read_scores(block: Block, count: int) -> Floats:
    block.refuse_rows(
        block.lengths(SCORES) != count,
        f"expected 'source ||| target ||| scores' with {count} scores. "
        "Check that the file is whole, and is the one that moses.ini describes.",
    )
    tokens = block.field(SCORES)
    values = block.decimals(tokens)
    block.refuse_tokens(tokens, values < 0, "is negative. Scores are probabilities, not their logarithms.")
    with np.errstate(divide="ignore"):
        return np.maximum(np.log(values), LOWEST_SCORE).astype(np.float32).reshape(-1, count)


def read_phrases(block: Block, field: int, vocabulary: Vocabulary, labels: Mapping[str, int] = {}) -> Column:
    """`labels` has the ids of the non-terminals that are allowed."""
    distinct, rows = block.distinct(field)
    tokens = distinct.field(field)
    spellings, numbers = distinct.words(tokens)
    distinct.refuse_tokens(
        tokens,
        np.array([word not in labels and FACTORS_OR_LABEL.fullmatch(word) for word in spellings], np.bool_)[numbers],
        "has factors or is a non-terminal. Only X is supported, under [search-algorithm] 3. "
        "If it is a plain word, escape it as Moses does.",
    )
    ids = np.array([labels.get(word) or vocabulary.add(word) for word in spellings], np.int32)
    return Column(Sentences(ids[numbers], offsets_of(distinct.lengths(field))), rows)


def read_links(block: Block, heads: int = 0) -> Column:
    """No link may reach the last `heads` tokens of a side."""
    distinct, rows = block.distinct(ALIGNMENT)
    tokens, offsets = distinct.field(ALIGNMENT), offsets_of(distinct.lengths(ALIGNMENT))
    spellings, numbers = distinct.words(tokens)
    positions = np.array([_link(spelling) for spelling in spellings], np.int32).reshape(-1, 2)[numbers]
    distinct.refuse_tokens(tokens, positions.max(axis=1) >= LINK_BASE, "should be an alignment point, such as 0-1.")
    owner = owners(offsets)
    for side in (SOURCE, TARGET):
        reach = np.zeros(len(distinct.lines), np.int32)
        np.maximum.at(reach, owner, positions[:, side] + 1)
        block.refuse_rows(reach[rows] > block.lengths(side) - heads, "an alignment point lies outside the phrases.")
    links = np.sort(edge_keys(owner, positions[:, TARGET] * LINK_BASE + positions[:, SOURCE])).astype(np.int32)
    return Column(Sentences(links, offsets), rows)


def _link(spelling: str) -> tuple[int, int]:
    """The source and target positions, out of range if the link is malformed."""
    match = LINK.fullmatch(spelling)
    return (int(match[1]), int(match[2])) if match else (LINK_BASE, LINK_BASE)
