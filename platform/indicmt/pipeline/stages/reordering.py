"""Once for English and a word order: its text in that order. Later stages take this as they take plain text."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from indicmt.engine.arrays import Floats, offsets_of, ranges
from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import load_array, save_arrays
from indicmt.pipeline.parts import SIDE
from indicmt.pipeline.preorderer import LEARNED, RULES, load_order
from indicmt.pipeline.side import PARSER, Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.alignment import as_positions, load_alignment
from indicmt.pipeline.stages.parsing import load_forest
from indicmt.pipeline.stages.text import ORIGIN, load_text
from indicmt.pipeline.storage import write_json
from indicmt.reorder.learned import learn_order
from indicmt.reorder.preorder import Reordered, reorder
from indicmt.reorder.rules import RuleSet

RuleData = Mapping[str, Any]


def reorder_by_rules(job: Job, rules: RuleData, rewrites: RuleData, english: Path, trees: Path) -> Statistics:
    _begin_side(job, rules, rewrites, trees)
    return _write_text(job, english, trees)


def reorder_as_learnt(
    job: Job, rules: RuleData, rewrites: RuleData, reverse: bool, english: Path, trees: Path, ruled: Path, guide: Path
) -> Statistics:
    """The order is learnt from `guide`, the alignment of the text `ruled`, which is English in the rules' order."""
    _begin_side(job, rules, rewrites, trees)
    learnt = learn_order(load_forest(trees), target_positions(ruled, guide, reverse), RuleSet.parse(rules, "rules"))
    learnt.save(job.out / SIDE / LEARNED)
    job.progress(0.6)
    return _write_text(job, english, trees)


def target_positions(aligned: Path, guide: Path, reverse: bool) -> Floats:
    """For each word in its original place, its partner's position in the target line, or NaN."""
    rows, partners, _ = load_alignment(guide, reverse=reverse)
    lines = load_text(aligned).lines
    origin = load_array(aligned, ORIGIN) if (aligned / f"{ORIGIN}.npy").exists() else np.arange(len(lines.words))
    positions = np.full(len(origin), np.nan, np.float32)
    positions[origin[ranges(lines.offsets[rows], lines.lengths[rows])]] = as_positions(partners)
    return positions


def _begin_side(job: Job, rules: RuleData, rewrites: RuleData, trees: Path) -> None:
    shutil.copytree(trees / PARSER, job.out / SIDE / PARSER)
    write_json(job.out / SIDE / RULES, {"rules": rules, "rewrites": rewrites})


def _write_text(job: Job, english: Path, trees: Path) -> Statistics:
    """It reorders with what the model will load, so that training and translation cannot differ."""
    return write_reordered(job, english, reorder(load_forest(trees), *load_order(job.out / SIDE)))


def write_reordered(job: Job, plain: Path, reordered: Reordered) -> Statistics:
    """Make the artefact the text `plain` in another order."""
    text, side = load_text(plain), Side.load(plain / SIDE)
    forms, lengths, origin, skipped = reordered
    ids = np.zeros(len(forms.names), np.int32)
    used = np.flatnonzero(np.bincount(forms.ids))
    ids[used] = [side.vocabulary.add(forms.names[number]) for number in used.tolist()]  # a rewrite may bring new words
    words, sentences = ids[forms.ids], offsets_of(lengths)
    lines = Sentences(words, sentences[np.searchsorted(text.sentences, text.lines.offsets)])
    spans = text.spans[origin] * (words == text.lines.words[origin])
    side.save(job.out / SIDE)
    save_arrays(job.out, "text", text._replace(lines=lines, sentences=sentences, spans=spans))
    save_arrays(job.out, ORIGIN, origin)
    for held_out in plain.glob("*.txt"):
        shutil.copy(held_out, job.out)
    return {"sentences": len(lengths), "passed_through": int(skipped)}
