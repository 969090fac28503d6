"""From a pair, its data and its settings to the graph of stages that builds it."""

import hashlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from indicmt.corpus.locate import Part, licences
from indicmt.corpus.settings import CorpusSettings
from indicmt.corpus.split import Extent, measure, split
from indicmt.errors import IndicMTError
from indicmt.files import read_lines
from indicmt.normalize.rules import text_rules
from indicmt.pipeline.languages import Language, Pair
from indicmt.pipeline.planning.nodes import Step
from indicmt.pipeline.reorder_resources import ordering_resources, parsing_resources
from indicmt.pipeline.request import Request
from indicmt.pipeline.scripts import check_scripts
from indicmt.pipeline.settings import Settings
from indicmt.pipeline.stage import Stage, digest
from indicmt.pipeline.stages.alignment import align_words
from indicmt.pipeline.stages.entropy import measure_entropy
from indicmt.pipeline.stages.language_model import train_language_model
from indicmt.pipeline.stages.parsing import parse_text
from indicmt.pipeline.stages.reordering import reorder_as_learnt, reorder_by_rules
from indicmt.pipeline.stages.rules import extract_rules
from indicmt.pipeline.stages.testing import score_test_set
from indicmt.pipeline.stages.text import prepare_text
from indicmt.pipeline.stages.tuning import tune_weights
from indicmt.pipeline.workspace import Workspace
from indicmt.reorder.settings import ReorderSettings

TEXT = Step(prepare_text, 400, 1.5)
PARSING = Step(parse_text, 300, 8.0)
RULED_ORDER = Step(reorder_by_rules, 300, 1.5)
LEARNT_ORDER = Step(reorder_as_learnt, 600, 4.0)
LANGUAGE_MODEL = Step(train_language_model, 400, 0.8)
ALIGNMENT = Step(align_words, 350, 4.0)
RULES = Step(extract_rules, 800, 1.7)
ENTROPY = Step(measure_entropy, 150, 0.3)
TUNING = Step(tune_weights, 600, 9.0)
TESTING = Step(score_test_set, 200, 6.0)


@dataclass(frozen=True)
class Plan:
    """How to build one model."""

    request: Request
    settings: Settings
    corpora: list[dict[str, Any]]  # the files, for the manifest
    test: Stage  # its inputs hold the model
    entropy: Stage

    @property
    def goals(self) -> list[Stage]:
        """The stages whose artefacts installing the model takes."""
        return [*self.test.inputs.values(), self.entropy, self.test]

    @property
    def key(self) -> str:
        """Equal for plans that give the same model and manifest."""
        return digest([self.test.key, self.entropy.key, self.request.system, self.settings, self.corpora])


class Planner:
    """Makes plans that share stages. Each file is read once, so a plan is a snapshot of the data."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._read = cache(read_lines)
        self._text = cache(self._text_stage)
        self._trees = cache(self._trees_stage)
        self._hash = cache(self._file_hash)

    def plan(self, request: Request) -> Plan:
        pair, settings = request.pair, self.workspace.registry.settings(request.pair, request.system, request.overrides)
        files = request.inputs.parts(pair, self.workspace.locator)
        extents = measure(files, self._read)
        check_scripts(files, pair, self._read)
        (source, source_words), (target, target_words) = (
            self._text(side, extents[side.code], settings.corpus) for side in (pair.source, pair.target)
        )
        words = max(source_words, target_words)
        if settings.reorder.rules:
            source = self._reordered(pair, source, target, settings, source_words)
        alignment, reverse = _alignment(source, target, settings, words)
        sides = {"source": source, "target": target}
        parts = sides | {
            "lm": LANGUAGE_MODEL(target.subject, {"settings": settings.lm}, {"text": target}, target_words)
        }
        extracting = {"settings": settings.rules, "reverse": reverse}
        rules = replace(RULES(pair.name, extracting, sides | {"alignment": alignment}, words), transient=True)
        searching = {
            "search": settings.search,
            "settings": settings.tune,
            "prune": settings.prune,
            "seed": request.seed,
        }
        tuning = TUNING(pair.name, searching, parts | {"rules": rules}, words)
        return Plan(
            request,
            settings,
            [self._describe(part) for part in files],
            test=TESTING(pair.name, {}, parts | {"tuning": tuning}, words),
            entropy=ENTROPY(pair.name, {"settings": settings.entropy}, {"source": source, "rules": rules}, words),
        )

    def _text_stage(
        self, language: Language, extents: tuple[Extent, ...], settings: CorpusSettings
    ) -> tuple[Stage, int]:
        """With about the number of words that it has to learn from."""
        sets = {role: _as_bytes(lines) for role, lines in split(extents, settings, self._read).items()}
        rules = text_rules(language.code, language.script, language.sentence_marks)
        words = sum(sets[role].count(b" ") + sets[role].count(b"\n") for role in ("train", "lexicon", "mono"))
        return TEXT(language.code, {"language": language.code, "rules": rules, "sets": sets}, {}, words), words

    def _reordered(self, pair: Pair, english: Stage, target: Stage, settings: Settings, words: int) -> Stage:
        """The stage that takes the place of the source's text."""
        if pair.source.code != "en":
            raise IndicMTError(f"Only English is reordered, so {pair.name} needs another system, such as phrase.")
        ordering = ordering_resources(settings.reorder, self.workspace)
        parsed = {"english": english, "trees": self._trees(english, settings.reorder, words)}
        if not settings.reorder.learn:
            return RULED_ORDER("en/rules", ordering, parsed, words)
        ruled = RULED_ORDER("en/rules", ordering | {"rewrites": {}}, parsed, words)
        guide, reverse = _alignment(ruled, target, settings, words)
        inputs = parsed | {"ruled": ruled, "guide": guide}
        return LEARNT_ORDER(f"en/{target.subject}", ordering | {"reverse": reverse}, inputs, words)

    def _trees_stage(self, english: Stage, settings: ReorderSettings, words: int) -> Stage:
        return PARSING("en", parsing_resources(settings, self.workspace), {"english": english}, words)

    def _describe(self, part: Part) -> dict[str, Any]:
        files = {code: {"name": path.name, "sha256": self._hash(path)} for code, path in part.files.items()}
        return {"role": part.role, "files": files, "licences": licences(part)}

    def _file_hash(self, path: Path) -> str:
        """Of the lines with LF ends and no byte-order mark: a clean file's own hash."""
        return hashlib.sha256(_as_bytes(self._read(path))).hexdigest()


def _alignment(source: Stage, target: Stage, settings: Settings, words: int) -> tuple[Stage, bool]:
    """And whether the target comes first in it. The languages are in a fixed order, so both directions share it."""
    first, second = sorted((source, target), key=lambda text: text.subject)
    aligning = {"cleaning": settings.corpus, "settings": settings.align}
    inputs = {"first": first, "second": second}
    return ALIGNMENT(f"{first.subject}+{second.subject}", aligning, inputs, words), first is target


def _as_bytes(lines: list[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
