"""Once a pair: its neural joint model."""

from pathlib import Path

import numpy as np

from indicmt.engine.neural.settings import NeuralSettings
from indicmt.errors import IndicMTError
from indicmt.pipeline.neural import save_network
from indicmt.pipeline.parts import NEURAL, SIDE
from indicmt.pipeline.side import Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.alignment import load_alignment, load_links
from indicmt.pipeline.stages.text import load_text


def train_joint_model(
    job: Job, settings: NeuralSettings, reverse: bool, group: int, source: Path, target: Path, alignment: Path
) -> Statistics:
    """From the lines of one `group` that cleaning kept. `reverse` says that the target is first in the alignment."""
    from indicmt.engine.neural.training import train_network  # late: other builds start sooner without it

    rows = load_alignment(alignment, reverse=reverse).rows
    texts = load_text(source), load_text(target)
    read, written = (text.lines.take(rows) for text in texts)
    links = load_links(alignment, read, written, reverse=reverse)
    chosen = np.flatnonzero(texts[0].groups[rows] == group)
    if not len(chosen):
        raise IndicMTError("Cleaning left no pair of lines in one of the corpora. Check it, or leave it out.")
    source_words, target_words = (Side.load(text / SIDE).vocabulary.words for text in (source, target))
    corpus = read.take(chosen), written.take(chosen), links.take(chosen)
    network, seen = train_network(corpus, (source_words, target_words), settings, job.progress)
    save_network(job.out / NEURAL, network)
    return {"lines": len(chosen), "epochs": round(seen / len(corpus[1].words), 1), "rows": len(network.embeddings)}
