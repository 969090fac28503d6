"""Once for a target language and a factor: the n-gram model of its values."""

from pathlib import Path

import numpy as np

from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.storage import save_arrays
from indicmt.engine.vocabulary import UNKNOWN
from indicmt.pipeline.model import save_language_model
from indicmt.pipeline.parts import LM, SIDE, VIEW
from indicmt.pipeline.side import Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.factoring import count_values, load_values, token_values
from indicmt.pipeline.stages.text import load_text

TYPICAL = 0.01  # the least share of the words seen once that makes a value typical of them


def train_factor_model(job: Job, order: int, group: int, warnings: list[str], text: Path, factor: Path) -> Statistics:
    """`warnings` are passed on. The estimator's are not: a small tagset always leaves it short of rare n-grams."""
    loaded = load_text(text)
    tokens = loaded.lines.words
    prose = loaded._replace(lines=loaded.lines._replace(words=load_values(factor))).prose(group)
    ngrams, _ = estimate(prose, count_values(factor), order)
    save_language_model(job.out / LM, LanguageModel.from_ngrams(ngrams))
    view = token_values(tokens, factor, len(Side.load(text / SIDE).vocabulary))
    # A word outside the vocabulary takes the value that most words seen once have, if one stands out as a tag does.
    rare = np.bincount(view[np.flatnonzero(np.bincount(tokens) == 1)], minlength=1)
    stranger = rare.argmax() if rare.max() > TYPICAL * rare.sum() else UNKNOWN
    save_arrays(job.out / LM, VIEW, np.append(view, np.int32(stranger)))
    return {"lines": prose.size, "ngrams": ngrams.trie.size - 1, "warnings": warnings}
