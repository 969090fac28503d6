"""Once a system: its phrase table, whole."""

from pathlib import Path

import numpy as np

from indicmt.engine.align.symmetrize import grow_diag_final_and
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import PhraseTable
from indicmt.pipeline.side import Side, placeholder_ids
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.alignment import load_alignment
from indicmt.pipeline.stages.text import SIDE, load_text
from indicmt.pipeline.storage import load_arrays, save_arrays


def load_table(artefact: Path) -> PhraseTable:
    return load_arrays(artefact, "table", PhraseTable)


def extract_rules(
    job: Job, settings: RuleSettings, reverse: bool, source: Path, target: Path, alignment: Path
) -> Statistics:
    """`reverse` says that the alignment's first language is the target."""
    rows, source_links, target_links = load_alignment(alignment, reverse=reverse)
    source_lines, target_lines = (load_text(text).lines.take(rows) for text in (source, target))
    links = grow_diag_final_and(source_lines, target_lines, source_links, target_links)
    job.progress(0.1)
    placeholders = placeholder_ids(*(Side.load(text / SIDE).vocabulary for text in (source, target)))
    table = train_phrase_table(source_lines, target_lines, links, settings, placeholders=placeholders, jobs=job.threads)
    save_arrays(job.out, "table", table._replace(scores=table.scores.astype(np.float16)))  # three digits are plenty
    return {"links": len(links.words), "rules": table.size}
