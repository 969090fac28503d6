"""From a pair, its data and its settings to the graph of stages that builds it."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from indicmt.corpus.locate import Part, licences
from indicmt.corpus.settings import CorpusSettings
from indicmt.corpus.split import Extent, measure, split
from indicmt.files import read_lines
from indicmt.normalize.rules import text_rules
from indicmt.pipeline.inputs import Inputs
from indicmt.pipeline.languages import Language, Pair
from indicmt.pipeline.settings import Settings
from indicmt.pipeline.stage import Stage
from indicmt.pipeline.stages.alignment import align_words
from indicmt.pipeline.stages.language_model import train_language_model
from indicmt.pipeline.stages.rules import extract_rules
from indicmt.pipeline.stages.testing import score_test_set
from indicmt.pipeline.stages.text import prepare_text
from indicmt.pipeline.stages.tuning import tune_weights
from indicmt.pipeline.workspace import Workspace


@dataclass(frozen=True)
class Plan:
    """How to build one model."""

    pair: Pair
    system: str
    name: str
    seed: int
    settings: Settings
    inputs: Inputs
    corpora: list[dict[str, Any]]  # the files, for the manifest
    goal: Stage  # the test stage, whose inputs hold the model


class Planner:
    """Makes plans that share stages. Each file is read once, so a plan is a snapshot of the data."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._read = cache(read_lines)
        self._text = cache(self._text_stage)
        self._hash = cache(self._file_hash)

    def plan(self, pair: Pair, inputs: Inputs, system: str, name: str | None, settings: Settings, seed: int) -> Plan:
        parts = inputs.parts(pair, self.workspace.locator)
        extents = measure(parts, self._read)
        source, target = (self._text(side, extents[side.code], settings.corpus) for side in (pair.source, pair.target))
        lm = Stage(train_language_model, target.subject, {"settings": settings.lm}, {"text": target})
        # Both directions of a pair share one alignment, made with the languages in the order of their codes.
        first, second = sorted((source, target), key=lambda text: text.subject)
        alignment = Stage(
            align_words,
            f"{first.subject}+{second.subject}",
            {"cleaning": settings.corpus, "settings": settings.align},
            {"first": first, "second": second},
        )
        sides = {"source": source, "target": target}
        rules = Stage(
            extract_rules,
            pair.name,
            {"settings": settings.rules, "reverse": first is target},
            sides | {"alignment": alignment},
        )
        tuning = Stage(
            tune_weights,
            pair.name,
            {"search": settings.search, "settings": settings.tune, "seed": seed},
            sides | {"lm": lm, "rules": rules},
        )
        testing = Stage(score_test_set, pair.name, {}, sides | {"lm": lm, "tuning": tuning})
        corpora = [self._describe(part) for part in parts]
        return Plan(pair, system, name or system, seed, settings, inputs, corpora, testing)

    def _text_stage(self, language: Language, extents: tuple[Extent, ...], settings: CorpusSettings) -> Stage:
        sets = {role: _as_bytes(lines) for role, lines in split(extents, settings, self._read).items()}
        rules = text_rules(language.code, language.script, language.sentence_marks)
        return Stage(prepare_text, language.code, {"rules": rules, "sets": sets})

    def _describe(self, part: Part) -> dict[str, Any]:
        files = {code: {"name": path.name, "sha256": self._hash(path)} for code, path in part.files.items()}
        return {"role": part.role, "files": files, "licences": licences(part)}

    def _file_hash(self, path: Path) -> str:
        """Of the lines with LF ends and no byte-order mark: a clean file's own hash."""
        return hashlib.sha256(_as_bytes(self._read(path))).hexdigest()


def _as_bytes(lines: list[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
