"""Once a tree system: its two tables, of GHKM rules and of the joins that have no word."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicmt.engine.align.symmetrize import grow_diag_final_and
from indicmt.engine.arrays import Ints, Longs, owners, ranges
from indicmt.engine.rules.binarized import Nodes, binarize
from indicmt.engine.rules.ghkm import LabelledSpans, train_tree_rules
from indicmt.engine.rules.joins import train_joins
from indicmt.engine.rules.links import index_links
from indicmt.engine.rules.phrases import TrainedTable
from indicmt.engine.rules.scoring import Smoothing
from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import save_arrays
from indicmt.pipeline.labeller import load_paths
from indicmt.pipeline.parts import LABELLER, SIDE
from indicmt.pipeline.side import Side, placeholder_ids
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.alignment import load_alignment
from indicmt.pipeline.stages.parsing import load_forest
from indicmt.pipeline.stages.text import OWN, load_text
from indicmt.syntax.span_labels import NODE, NodeLabels, label_nodes


class _Lines(NamedTuple):
    """The pair's own lines that cleaning kept."""

    source: Sentences
    target: Sentences
    source_links: Ints  # as in an Alignment
    target_links: Ints
    places: Longs  # of the source's words in its whole text


def extract_tree_rules(job: Job, smoothing: Smoothing, reverse: bool, **artefacts: Path) -> Statistics:
    """It takes source, target, alignment and labeller. `reverse` says that the alignment has the target first."""
    lines = _own_lines(artefacts, reverse)
    nodes, labels = _labelled(artefacts["labeller"])
    # From the words of the whole text to those of the lines that were aligned.
    token = np.full(len(nodes.complete), -1)
    token[lines.places] = np.arange(len(lines.places))
    start, end, as_gap, as_head = (column[token[nodes.start] >= 0] for column in labels.for_rules(nodes))
    spans = LabelledSpans(token[start], token[end - 1] + 1, as_gap, as_head)
    links = grow_diag_final_and(lines.source, lines.target, lines.source_links, lines.target_links)
    placeholders = placeholder_ids(*(Side.load(artefacts[side] / SIDE).vocabulary for side in ("source", "target")))
    corpus = index_links(lines.source, lines.target, links)
    table, counts = train_tree_rules(corpus, spans, smoothing, placeholders=placeholders, jobs=job.threads)
    save_arrays(job.out, "table", TrainedTable(table._replace(scores=table.scores.astype(np.float16)), counts))
    return {"rules": table.size}


def learn_joins(job: Job, reverse: bool, **artefacts: Path) -> Statistics:
    """It takes the same. Only the links that both directions agree on count."""
    lines, paths = _own_lines(artefacts, reverse), load_paths(artefacts["labeller"] / LABELLER)
    nodes, labels = _labelled(artefacts["labeller"])
    sentence, partner = owners(lines.source.offsets), lines.source_links
    back = lines.source.offsets[sentence] + lines.target_links[lines.target.offsets[sentence] + np.maximum(partner, 0)]
    agreed = (partner >= 0) & (back == np.arange(len(partner)))
    positions = np.full(len(nodes.complete), np.nan, np.float32)
    positions[lines.places[agreed]] = partner[agreed]
    table = train_joins(nodes, positions, labels.joins, paths.trie, paths.broadest(NODE))
    table = table._replace(scores=table.scores.astype(np.float16))
    save_arrays(job.out, "table", TrainedTable(table, np.ones(table.size, np.int32)))
    return {"rules": table.size}


def _own_lines(artefacts: Mapping[str, Path], reverse: bool) -> _Lines:
    rows, *links = load_alignment(artefacts["alignment"], reverse=reverse)
    source, target = load_text(artefacts["source"]), load_text(artefacts["target"])
    own = source.groups[rows] == OWN
    source_links, target_links = (
        partners[np.repeat(own, text.lines.lengths[rows])]
        for partners, text in zip(links, (source, target), strict=True)
    )
    rows = rows[own]
    places = ranges(source.lines.offsets[rows], source.lines.lengths[rows])
    return _Lines(source.lines.take(rows), target.lines.take(rows), source_links, target_links, places)


def _labelled(labeller: Path) -> tuple[Nodes, NodeLabels]:
    forest = load_forest(labeller)
    nodes = binarize(forest.heads)
    return nodes, label_nodes(forest, nodes, load_paths(labeller / LABELLER))
