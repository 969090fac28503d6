"""What a hierarchical model has beyond a phrase model: non-terminals in its rules, and a glue grammar."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Mask, offsets_of, owners
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.features import GLUE, PHRASE_PENALTY, WORD_PENALTY
from indicmt.engine.search.options import MAX_GAPS
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses.blocks import Block, read_blocks
from indicmt.moses.tables import ALIGNMENT, SOURCE, TARGET, Column, Rules, Widths, read_links, read_phrases, read_scores

HEAD, NON_TERMINAL = "[X]", "[X][X]"
# The rules that begin a sentence, end it, and add a span to it.
GLUE_RULES = [
    "<s> [X] ||| <s> [S]",
    "[X][S] </s> [X] ||| [X][S] </s> [S]",
    "[X][S] [X][X] [X] ||| [X][S] [X][X] [S]",
]


class Glue(NamedTuple):
    """What Moses's glue rules add to the feature vector, which has their table's scores last."""

    each_span: Doubles
    each_sentence: Doubles

    def in_moses(self, features: Doubles) -> Doubles:
        """Moses's values for those of the chart search, which only counts the spans that it glues."""
        return features + np.outer(features[:, GLUE], self.each_span) + self.each_sentence


def read_glue(path: Path, score_count: int, features: int) -> Glue:
    scores: dict[str, Doubles] = {}
    remedy = "The last table must be the glue grammar that train-model.perl writes, with its three rules."
    for block in read_blocks(path, ALIGNMENT + 1):
        for row in range(len(block.lines)):
            line = block.take(slice(row, row + 1))
            rule = " ||| ".join(" ".join(map(line.spell, line.field(side))) for side in (SOURCE, TARGET))
            links = {*map(line.spell, line.field(ALIGNMENT))}
            wrong = rule not in GLUE_RULES or rule in scores or not links <= {"0-0", "1-1"}
            line.refuse_rows(np.array([wrong]), f"this is not one of Moses's glue rules. {remedy}")
            scores[rule] = read_scores(line, score_count)[0]
    if len(scores) < len(GLUE_RULES):
        raise IndicMTError(f"{path} lacks a glue rule. {remedy}")
    begin, end, add = (scores[rule] for rule in GLUE_RULES)
    glue = Glue(*np.zeros((2, features)))
    glue.each_span[-score_count:], glue.each_span[PHRASE_PENALTY] = add, 1
    glue.each_sentence[-score_count:], glue.each_sentence[[PHRASE_PENALTY, WORD_PENALTY]] = begin + end, (2, -2)
    return glue


def gapped_rules(block: Block, source: Vocabulary, target: Vocabulary, _: Widths) -> Rules:
    """The lines of a rule table without factors, in the symbols of `engine.rules.gaps`."""
    sources, targets = _side(block, SOURCE, source), _side(block, TARGET, target)
    read, written, links = (column.values.take(column.rows) for column in (sources, targets, read_links(block, 1)))
    gaps_before = offsets_of(read.words == GAP)
    counts = np.diff(gaps_before[read.offsets])
    block.refuse_rows(counts > MAX_GAPS, f"a rule can have at most {MAX_GAPS} non-terminals.")
    block.refuse_rows((counts == 1) & (read.lengths == 1), "a source side cannot be one non-terminal alone.")

    rule = owners(links.offsets)
    to, from_ = np.divmod(links.words, LINK_BASE)
    to, from_ = to + written.offsets[rule], from_ + read.offsets[rule]
    joining = (read.words[from_] == GAP) & (written.words[to] == GAP)
    unpaired = np.zeros(len(counts), np.bool_)
    for side, places in ((read, from_), (written, to)):
        paired = np.bincount(places[joining], minlength=len(side.words)) == 1
        unpaired[owners(side.offsets)[(side.words == GAP) & ~paired]] = True
    block.refuse_rows(unpaired, "the alignment must link each non-terminal to one on the other side.")
    written.words[to[joining]] += gaps_before[from_[joining]] - gaps_before[read.offsets[rule[joining]]]
    worded = (read.words[from_] < GAP) & (written.words[to] < GAP)
    lines = np.arange(len(counts), dtype=np.int32)
    return Rules(sources, Column(written, lines), Column(_kept(links, worded), lines))


def _side(block: Block, field: int, vocabulary: Vocabulary) -> Column:
    """A side's symbols without its head. All gaps are GAP."""
    values, rows = read_phrases(block, field, vocabulary, {NON_TERMINAL: GAP, HEAD: GAP + 1})
    heads = values.words == GAP + 1
    last = np.append(heads, False)[values.offsets[1:] - 1]
    sound = last & (np.diff(offsets_of(heads)[values.offsets]) == 1)
    block.refuse_rows(~sound[rows], f"each side of a hierarchical rule must end in {HEAD}, and have it only there.")
    return Column(_kept(values, ~heads), rows)


def _kept(values: Sentences, kept: Mask) -> Sentences:
    return Sentences(values.words[kept], offsets_of(kept)[values.offsets])
