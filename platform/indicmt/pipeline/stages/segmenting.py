"""Once for a language and a unit: its text in pieces. Later stages take this as they take plain text."""

import shutil
from pathlib import Path

import numpy as np

from indicmt.engine.sentences import Sentences
from indicmt.engine.storage import load_array, save_arrays
from indicmt.engine.vocabulary import RESERVED, Vocabulary
from indicmt.pipeline.cache import RECORD
from indicmt.pipeline.parts import SIDE
from indicmt.pipeline.side import PLACEHOLDERS, Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.text import ORIGIN, PIECE_COUNTS, load_text
from indicmt.pipeline.storage import read_json
from indicmt.subword.segmenter import Segmenter
from indicmt.subword.settings import SubwordSettings, Unit


def segment_text(job: Job, script: str, unit: Unit, settings: SubwordSettings, words: Path) -> Statistics:
    """`words` is plain or reordered text. Its statistics are passed on."""
    text, side = load_text(words), Side.load(words / SIDE)
    types = side.vocabulary.words[len(RESERVED) :]
    counts = np.bincount(text.lines.words, minlength=len(side.vocabulary))[len(RESERVED) :].tolist()
    seen = {word: count for word, count in zip(types, counts, strict=True) if count}
    segmenter = Segmenter.learn(seen, script, unit, settings)
    job.progress(0.6)
    vocabulary = Vocabulary(PLACEHOLDERS.values())
    spellings = Sentences.from_lists([list(map(vocabulary.add, segmenter.split(word))) for word in types])
    pieces = spellings.take(text.lines.words - len(RESERVED))
    lines, spans = pieces.join(text.lines.offsets), np.repeat(text.spans, pieces.lengths)

    shutil.copytree(words / SIDE, job.out / SIDE)  # with the parser, if it was reordered
    Side(side.steps.rules, side.steps.casing or {}, vocabulary, segmenter).save(job.out / SIDE)
    save_arrays(job.out, "text", text._replace(lines=lines, sentences=pieces.offsets[text.sentences], spans=spans))
    save_arrays(job.out, PIECE_COUNTS, text.lines._replace(words=pieces.lengths.astype(np.int32)))
    if (words / f"{ORIGIN}.npy").exists():
        save_arrays(job.out, ORIGIN, np.repeat(load_array(words, ORIGIN), pieces.lengths))
    for held_out in words.glob("*.txt"):
        shutil.copy(held_out, job.out)
    sizes = {"pieces": len(pieces.words), "piece_types": len(vocabulary) - len(RESERVED)}
    return read_json(words / RECORD)["statistics"] | sizes
