"""Once a language: its n-gram model."""

from pathlib import Path

from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.kneser_ney import LanguageModelSettings, estimate
from indicmt.pipeline.model import save_language_model
from indicmt.pipeline.parts import LM, SIDE
from indicmt.pipeline.side import Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.text import load_text


def train_language_model(job: Job, settings: LanguageModelSettings, group: int, text: Path) -> Statistics:
    prose = load_text(text).prose(group)
    ngrams, warnings = estimate(prose, len(Side.load(text / SIDE).vocabulary), settings.order)
    job.progress(0.7)
    save_language_model(job.out / LM, LanguageModel.from_ngrams(ngrams))
    return {"lines": prose.size, "ngrams": ngrams.trie.size - 1, "warnings": warnings}
