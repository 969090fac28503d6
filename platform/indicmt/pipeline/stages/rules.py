"""Once a system: its whole table of phrase pairs or hierarchical rules."""

from functools import partial
from pathlib import Path

import numpy as np

from indicmt.engine.align.entries import complete_links
from indicmt.engine.align.stems import stem_ids
from indicmt.engine.arrays import Ints, Longs, offsets_of
from indicmt.engine.rules.hierarchical import train_hierarchical
from indicmt.engine.rules.phrases import RuleSettings, TrainedTable, train_phrase_table
from indicmt.engine.rules.reliability import STEM_LENGTH
from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import load_array, load_arrays, save_arrays
from indicmt.errors import IndicMTError
from indicmt.pipeline.parts import SIDE, further_names
from indicmt.pipeline.side import Side, placeholder_ids
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.alignment import as_positions, load_alignment, load_links
from indicmt.pipeline.stages.text import ORIGIN, load_text
from indicmt.pipeline.stages.word_links import word_links
from indicmt.reorder.crossings import kendall_tau


def load_table(artefact: Path) -> TrainedTable:
    return load_arrays(artefact, "table", TrainedTable)


def extract_rules(
    job: Job,
    settings: RuleSettings,
    reverse: bool,
    group: int,
    reverse_words: bool = False,
    origins: bytes = b"",
    **artefacts: Path,
) -> Statistics:
    """From the lines of one `group`. It takes source, target and alignment, and any further word_alignment.N.

    `reverse`, and `reverse_words` for the further ones, say that an alignment's first language is the target.
    `origins`, a byte a line, puts the lines in other groups than the text does.
    """
    source, target = artefacts["source"], artefacts["target"]
    rows, source_links, _ = load_alignment(artefacts["alignment"], reverse=reverse)
    texts = load_text(source), load_text(target)
    chosen = texts[0].regrouped(origins).groups[rows] == group
    links = load_links(artefacts["alignment"], *(text.lines.take(rows) for text in texts), reverse=reverse).take(chosen)
    source_links, rows = source_links[np.repeat(chosen, texts[0].lines.lengths[rows])], rows[chosen]
    if not len(rows):
        raise IndicMTError("Cleaning left no pair of lines in one of the corpora. Check it, or leave it out.")
    source_lines, target_lines = (text.lines.take(rows) for text in texts)
    entries = rows >= texts[0].ends[0]
    links = complete_links(source_lines, target_lines, links, entries)
    # The lexicon's entries count twice, so that none is pruned as a chance pair.
    counted = np.repeat(np.arange(len(rows)), 1 + entries)
    readings = [links]
    for name in further_names(artefacts, "word_alignment"):
        words = load_alignment(artefacts[name], reverse=reverse_words)
        readings.append(word_links((source, target), words, rows, entries))
    repeated = np.tile(counted, len(readings))
    all_links = Sentences.concatenate([reading.take(counted) for reading in readings])
    corpus = source_lines.take(repeated), target_lines.take(repeated), all_links
    job.progress(0.1)
    vocabularies = [Side.load(text / SIDE).vocabulary for text in (source, target)]
    stems = [stem_ids(side.words, STEM_LENGTH) for side in vocabularies if settings.reliability]
    phrasal = partial(train_phrase_table, readings=len(readings) if settings.pooled_stems else 1, stems=stems)
    train = train_hierarchical if settings.max_gaps else phrasal
    table, counts = train(*corpus, settings, placeholders=placeholder_ids(*vocabularies), jobs=job.threads)
    table = table._replace(scores=table.scores.astype(np.float16))  # three digits are plenty
    save_arrays(job.out, "table", TrainedTable(table, counts))
    order = _monotony(source, texts[0].lines, rows, source_links)
    return {"links": len(links.words), "rules": table.size, **order}


def _monotony(source: Path, lines: Sentences, rows: Longs, partners: Ints) -> Statistics:
    """Kendall's tau of the links, and if the source was reordered, of the same links in its own order."""
    positions = as_positions(partners)
    orders = {"tau": positions}
    if (source / f"{ORIGIN}.npy").exists():
        origin = lines._replace(words=load_array(source, ORIGIN)).take(rows).words
        orders["tau_before"] = positions[np.argsort(origin, kind="stable")]
    return {name: round(kendall_tau(order, offsets_of(lines.lengths[rows])), 4) for name, order in orders.items()}
