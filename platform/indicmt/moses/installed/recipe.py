"""The shape of a system, and the moses.ini that follows from it.

A model stores a Recipe and never hands Moses an ini of its own, since an ini can load libraries and run commands.
So nothing here is free text.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from indicmt.engine.rules.reordering import Reordering
from indicmt.engine.search.settings import SearchSettings
from indicmt.moses.sections import section_lines

Weights = Mapping[str, Sequence[float]]  # by the feature's name
UNKNOWN_WORDS = "UnknownWordPenalty0"
GLUE_SPAN = 1000


@dataclass(frozen=True)
class Step:
    """A translation or a generation, from factors to factors. Factor 0 is the word."""

    kind: Literal["T", "G"] = "T"
    reads: tuple[int, ...] = (0,)
    writes: tuple[int, ...] = (0,)

    @property
    def factors(self) -> str:
        return f"{_listed(self.reads)}-{_listed(self.writes)}"


@dataclass(frozen=True)
class Route:
    """What Moses calls a decoding path. The options of all routes compete."""

    steps: tuple[Step, ...] = (Step(),)
    max_phrase_length: int = 7


class Table(NamedTuple):
    name: str  # of its feature
    file: str
    step: Step
    route: Route


@dataclass(frozen=True)
class Recipe:
    hierarchical: bool = False
    reordering: Reordering = "msd-bidirectional-fe"
    routes: tuple[Route, ...] = (Route(),)
    language_models: tuple[int, ...] = (0,)  # the factor of each
    source_factors: int = 1

    def tables(self, kind: str) -> list[Table]:
        """Those of the steps of one kind, in order."""
        feature, file = ("TranslationModel", "phrase-table") if kind == "T" else ("GenerationModel", "generation")
        steps = [(step, route) for route in self.routes for step in route.steps if step.kind == kind]
        file = "rule-table" if self.hierarchical else file
        return [
            Table(f"{feature}{number}", f"{file}.{step.factors}.gz", step, route)
            for number, (step, route) in enumerate(steps)
        ]

    @property
    def reordering_type(self) -> str | None:
        if self.hierarchical or self.reordering == "distance":
            return None
        return self.reordering if self.reordering.startswith(("phrase", "hier")) else f"wbe-{self.reordering}"

    @property
    def initial_weights(self) -> dict[str, list[float]]:
        """Where Moses's training leaves them."""
        return {name: weights for name, _, weights in self._features(SearchSettings(), "", self.language_models)}

    def ini(self, search: SearchSettings, weights: Weights, tables: str, models: Sequence[object]) -> list[str]:
        """Its lines. `tables` is the tables' folder, and `models` has the file of each language model."""
        features = list(self._features(search, tables, models))
        sections: dict[str, Sequence[object]] = {
            "input-factors": range(self.source_factors),
            "mapping": list(self._mapping()),
            "cube-pruning-pop-limit": [search.pop_limit],
        }
        if self.hierarchical:
            sections |= {"search-algorithm": [3], "inputtype": [3], "non-terminals": ["X"]}
            sections["max-chart-span"] = [search.max_span, GLUE_SPAN]
        else:
            sections |= {"search-algorithm": [1], "distortion-limit": [search.distortion_limit]}
            sections["max-phrase-length"] = [max(route.max_phrase_length for route in self.routes)]
        sections["feature"] = [line for _, line, _ in features]
        sections["weight"] = [f"{name}= {' '.join(str(float(w)) for w in weights[name])}" for name, _, _ in features]
        return section_lines(sections)

    def _mapping(self) -> Iterator[str]:
        used = {"T": 0, "G": 0}
        for number, route in enumerate(self.routes):
            for step in route.steps:
                yield f"{number} {step.kind} {used[step.kind]}"
                used[step.kind] += 1
        if self.hierarchical:
            yield "1 T 1"

    def _features(
        self, search: SearchSettings, tables: str, models: Sequence[object]
    ) -> Iterator[tuple[str, str, list[float]]]:
        """Each one's name, line and initial weights."""

        def table(kind: str, name: str, file: str, step: Step, weights: list[float], more: str = "") -> _Feature:
            factors = f"input-factor={_listed(step.reads)} output-factor={_listed(step.writes)}"
            line = f"{kind} name={name} num-features={len(weights)} path={tables}/{file} {factors} {more}"
            return name, line.rstrip(), weights

        yield UNKNOWN_WORDS, "UnknownWordPenalty", [1.0]
        yield "WordPenalty0", "WordPenalty", [-1.0]
        yield "PhrasePenalty0", "PhrasePenalty", [0.2]
        for name, file, step, _ in self.tables("T"):
            yield table("PhraseDictionaryMemory", name, file, step, [0.2] * 4, f"table-limit={search.table_limit}")
        for name, file, step, _ in self.tables("G"):
            yield table("Generation", name, file, step, [0.3, 0.0])
        if self.hierarchical:
            yield table("PhraseDictionaryMemory", "TranslationModel1", GLUE, Step(), [1.0], "tuneable=true")
        else:
            if kind := self.reordering_type:
                weights = [0.3] * (8 if "mslr" in kind else 6)
                yield table(
                    "LexicalReordering", "LexicalReordering0", REORDERING, Step(), weights, f"type={kind}-allff"
                )
            yield "Distortion0", "Distortion", [0.3]
        for number, (factor, path) in enumerate(zip(self.language_models, models, strict=True)):
            yield f"LM{number}", f"KENLM name=LM{number} factor={factor} path={path}", [0.5]


_Feature = tuple[str, str, list[float]]
GLUE, REORDERING = "glue-grammar", "reordering-table.gz"


def _listed(factors: Sequence[int]) -> str:
    return ",".join(map(str, factors))
