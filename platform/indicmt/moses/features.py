"""The lines of moses.ini's [feature] and [weight] sections."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS, ORIENTATIONS
from indicmt.engine.search import features as layout
from indicmt.moses.sections import Line

TABLE, REORDERING, LANGUAGE_MODEL = "PhraseDictionaryMemory", "LexicalReordering", "KENLM"
UNKNOWN_WORDS = "UnknownWordPenalty"
ANY, BOOLEAN = ".+", "(?i)true|false|yes|no|1|0"
FACTORS = {"input-factor": "0", "output-factor": "0"}


class Kind(NamedTuple):
    """A kind of feature function that the engine computes as Moses does."""

    first: int  # its place in the feature vector
    size: int | None  # None if its options say
    stateful: bool  # n-best lists print these first
    options: dict[str, str]  # a pattern of the supported values of each


KINDS = {
    UNKNOWN_WORDS: Kind(layout.UNKNOWN_WORDS, 1, False, {}),
    "WordPenalty": Kind(layout.WORD_PENALTY, 1, False, {}),
    "PhrasePenalty": Kind(layout.PHRASE_PENALTY, 1, False, {}),
    "Distortion": Kind(layout.DISTORTION, 1, True, {}),
    # Moses takes the order from the file; lazyken and load only say how to map it.
    LANGUAGE_MODEL: Kind(
        layout.LANGUAGE_MODEL,
        1,
        True,
        {"path": ANY, "factor": "0", "oov-feature": "0", "order": ANY, "lazyken": ANY, "load": ANY},
    ),
    TABLE: Kind(layout.FIRST_TABLE, None, False, {"path": ANY, "table-limit": ANY, "cache-size": ANY, **FACTORS}),
    REORDERING: Kind(
        layout.BACKWARD,
        None,
        True,
        {"path": ANY, "type": "(msd|wbe-msd|phrase-msd|hier-mslr)-bidirectional-fe(-allff)?", **FACTORS},
    ),
}
COMMON_OPTIONS = {"name": ANY, "num-features": ANY, "tuneable": BOOLEAN, "verbosity": ANY}


@dataclass
class Feature:
    """One feature function."""

    line: Line
    kind: str
    name: str
    options: dict[str, str]
    weights: list[float] = field(default_factory=list)

    @property
    def size(self) -> int:
        if self.kind == REORDERING:
            return 2 * (HIERARCHICAL_ORIENTATIONS if self.required("type").startswith("hier") else ORIENTATIONS)
        return KINDS[self.kind].size or self.line.integer("num-features", self.required("num-features"), 1)

    @property
    def tuneable(self) -> bool:
        default = "false" if self.kind == UNKNOWN_WORDS else "true"
        return self.options.get("tuneable", default).lower() in ("true", "yes", "1")

    def required(self, option: str) -> str:
        if option not in self.options:
            raise self.line.error(f"{self.kind} needs {option}=.")
        return self.options[option]

    def file(self) -> Path:
        """The file that path= names, seen from the folder of moses.ini. As in Moses, `.gz` may be left off."""
        path = self.line.path.parent / self.required("path")
        for candidate in (path, Path(f"{path}.gz")):
            if candidate.is_file():
                return candidate
        raise self.line.error(
            f"there is no file {path}, with or without .gz. Set path= to a text file, plain or gzipped; "
            "binarised ones (.minphr, .minlexr, .binlexr, ProbingPT folders) cannot be read."
        )


def parse_features(feature_lines: list[Line], weight_lines: list[Line]) -> list[Feature]:
    """The features in their order, each with its weights."""
    features: dict[str, Feature] = {}
    unnamed: Counter[str] = Counter()
    for line in feature_lines:
        kind, options = _parse_line(line)
        name = options.get("name", f"{kind}{unnamed[kind]}")
        unnamed[kind] += "name" not in options
        if name in features:
            raise line.error(f"there is already a feature named {name}. Give this one another name=.")
        if kind != TABLE and any(other.kind == kind for other in features.values()):
            raise line.error(f"a second {kind} feature is not supported. Keep one, and tune again.")
        features[name] = Feature(line, kind, name, options)
    for line in weight_lines:
        name, equals, values = (part.strip() for part in line.text.partition("="))
        if not equals or name not in features:
            raise line.error(f"expected 'NAME= WEIGHTS' for one of {', '.join(features)}, not '{line.text}'.")
        if features[name].weights:
            raise line.error(f"{name} already has weights. Keep one line.")
        features[name].weights = [line.decimal(value) for value in values.split()]
    for feature in features.values():
        _check(feature)
    return list(features.values())


def _parse_line(line: Line) -> tuple[str, dict[str, str]]:
    kind, *settings = re.sub(r"\s*=\s*", "=", line.text).split()
    if kind not in KINDS:
        raise line.error(
            f"the feature {kind} is not supported. Those that are: {', '.join(KINDS)}, "
            "with tables and an ARPA model as text, plain or gzipped."
        )
    patterns = COMMON_OPTIONS | KINDS[kind].options
    options: dict[str, str] = {}
    for setting in settings:
        option, _, value = setting.partition("=")
        if option not in patterns:
            raise line.error(
                f"the option '{option}' of {kind} is not supported. Those that are: {', '.join(patterns)}."
            )
        if option in options or not value:
            raise line.error(f"give {option}= once, with a value.")
        if not re.fullmatch(patterns[option], value):
            raise line.error(f"{kind} with {setting} is not supported. {option} must match {patterns[option]}.")
        options[option] = value
    return kind, options


def _check(feature: Feature) -> None:
    """Check the number of weights. Only the penalty for unknown words has a default."""
    if feature.kind == UNKNOWN_WORDS and not feature.weights:
        feature.weights = [1.0]
    declared = feature.line.integer("num-features", feature.options.get("num-features", str(feature.size)), 1)
    if declared != feature.size:
        raise feature.line.error(f"{feature.kind} has num-features={feature.size}, not {declared}.")
    if len(feature.weights) != feature.size:
        raise feature.line.error(
            f"{feature.name} needs {feature.size} weight(s) under [weight], and has {len(feature.weights)}."
        )
