"""A related language's text, as further groups of a pair's lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from indicmt.corpus.locate import Part
from indicmt.errors import IndicMTError
from indicmt.pipeline.inputs import Inputs
from indicmt.pipeline.languages import Language, Pair
from indicmt.pipeline.planning.material import Group, Material, training_parts
from indicmt.pipeline.planning.snapshot import Lines, Snapshot
from indicmt.pipeline.related import BorrowSettings
from indicmt.pipeline.scripts import check_scripts
from indicmt.pipeline.workspace import Workspace
from indicmt.transliterate.brahmi import BRAHMI, converter


class Lender:
    """Finds the text that a pair borrows among its inputs."""

    def __init__(self, pair: Pair, inputs: Inputs, settings: BorrowSettings, workspace: Workspace) -> None:
        self._pair, self._inputs, self._settings = pair, inputs, settings
        self._registry, self._locator = workspace.registry, workspace.locator

    def own_inputs(self) -> Inputs:
        """Without the monolingual files that are borrowed."""
        lent = {path for lender in self._lenders("mono") for path in self._mono_files(lender)}
        return replace(self._inputs, mono=tuple(path for path in self._inputs.mono if path not in lent))

    def groups(self, material: Material, snapshot: Snapshot) -> Iterator[Group]:
        source, target = self._pair.source, self._pair.target
        parallel = [(Pair(lender, target), lender, source, target) for lender in self._lenders("source")]
        parallel += [(Pair(source, lender), lender, target, source) for lender in self._lenders("target")]
        for pair, lender, borrower, other in parallel:
            parts = training_parts(self._inputs.corpus, (pair.source.code, pair.target.code), self._locator)
            self._require(parts, f"parallel text of {pair.name}", "--corpus")
            check_scripts(parts, pair, snapshot.read)
            columns = material.read(self._beside(parts, borrower), snapshot)
            lent = _converted(columns[lender.code], lender, borrower)
            yield Group(pair.name, {other.code: columns[other.code], borrower.code: lent}, parts)
        for lender in self._lenders("mono"):
            parts = training_parts(self._inputs.corpus, (lender.code,), self._locator)
            parts += [Part("mono", {lender.code: path}) for path in self._mono_files(lender)]
            self._require(parts, f"text in {lender.code}", f"--corpus, or as --mono FILE.{lender.code}")
            lines = material.read(self._beside(self._beside(parts, source), target), snapshot)[lender.code]
            yield Group(lender.code, {target.code: _converted(lines, lender, target)}, parts)

    def _lenders(self, key: str) -> list[Language]:
        lenders = list(dict.fromkeys(map(self._registry.language, getattr(self._settings, key))))
        for lender in {self._pair.source, self._pair.target}.intersection(lenders):
            raise IndicMTError(
                f"borrow.{key}: {self._pair.name} cannot borrow from {lender.code}. Name a third language."
            )
        return lenders

    def _mono_files(self, lender: Language) -> list[Path]:
        return [path for path in self._inputs.mono if self._registry.find_language(path.suffix[1:]) == lender]

    def _beside(self, parts: Sequence[Part], language: Language) -> list[Part]:
        """With the files in `language` of multiway corpora, which show the rows that translate held-out lines."""
        wider = (
            self._locator.training(next(iter(part.files.values())), (*part.files, language.code))
            if part.role == "train"
            else None
            for part in parts
        )
        return [wide or part for wide, part in zip(wider, parts, strict=True)]

    def _require(self, parts: Sequence[Part], what: str, option: str) -> None:
        if not parts:
            raise IndicMTError(f"{self._pair.name} borrows {what}, and no corpus holds any. Give some with {option}.")


def _converted(lines: Lines, lender: Language, borrower: Language) -> Lines:
    if not {lender.script, borrower.script} <= BRAHMI:
        if lender.script == borrower.script:
            return lines
        raise IndicMTError(
            f"Cannot borrow {lender.name} ({lender.script}) text for {borrower.name} ({borrower.script}): only Brahmi "
            f"scripts are converted. Take {lender.code} out of the borrow settings."
        )
    convert = converter(lender.script, borrower.script, source_language=lender.code, target_language=borrower.code)
    return tuple(map(convert, lines))
