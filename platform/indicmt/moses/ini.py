"""The configuration of a Moses model. Whatever would change translations is honoured or refused by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from indicmt.engine.search.settings import MAX_SPAN
from indicmt.engine.threads import thread_count
from indicmt.errors import IndicMTError
from indicmt.moses.features import LANGUAGE_MODEL, REORDERING, TABLE, Feature, parse_features
from indicmt.moses.parameters import DECISION, LONG_FORMS, PARAMETERS
from indicmt.moses.sections import Section, read_sections, weight_lines

# Sections of one whole number: Moses's default, and the least value.
NUMBERS = {
    "distortion-limit": (-1, -1),
    "search-algorithm": (0, 0),
    "cube-pruning-pop-limit": (1000, 1),
    "stack": (200, 0),
    "threads": (1, 1),
}
# Sections that are supported with one value only.
FIXED = {"input-factors": "0", "output-factors": "0", "inputtype": "0", "non-terminals": "X"}
CHART = 3  # the search algorithm of hierarchical models, and the input type that train-model.perl gives them
# mert-moses.pl copies its decoder flags into the file, short forms too, which Moses does not read there.
SECTIONS = {"feature", "weight", "mapping", *FIXED, *PARAMETERS, *LONG_FORMS}
DEFAULT_TABLE_LIMIT = DEFAULT_CHART_SPAN = 20


@dataclass(frozen=True)
class MosesIni:
    """What a moses.ini says, with Moses's defaults for the rest."""

    features: list[Feature]
    table_limit: int  # translations kept for a source phrase in each table; 0 for all
    distortion_limit: int  # -1 for none
    search_algorithm: int  # 0 for stack search, 1 for cube pruning, or CHART
    max_span: int
    pop_limit: int
    stack: int
    threads: int
    sections: Mapping[str, Section]  # all of them, for those that only `moses decode` heeds

    def of_kind(self, kind: str) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == kind]

    def refuse_decisions(self) -> None:
        """For any use but `moses decode`, which alone would honour them."""
        for name, (heading, lines) in self.sections.items():
            if lines and name in PARAMETERS and PARAMETERS[name].scope == DECISION:
                raise heading.error(f"the section [{name}] works only in 'moses decode'. Remove it to do without it.")


def read_ini(path: Path, overrides: Mapping[str, Sequence[str]] = {}) -> MosesIni:
    """Parse and check the file, without opening those that it names. `overrides` has flags, by long name."""
    sections = read_sections(path, overrides)
    _check_sections(sections)
    lines = {name: section.lines for name, section in sections.items()}
    features = parse_features(lines.get("feature", []), weight_lines(sections))
    for kind in (TABLE, LANGUAGE_MODEL):
        if all(feature.kind != kind for feature in features):
            raise IndicMTError(f"{path} has no {kind} line under [feature]. A phrase model needs one.")
    tables = [feature for feature in features if feature.kind == TABLE]
    paths = _decoding_paths(sections.get("mapping"), tables)
    max_span = DEFAULT_CHART_SPAN
    if _number(sections, "search-algorithm") == CHART:
        _check_hierarchical(features, tables)
        tables.pop()  # the glue grammar
        max_span = _max_span(sections.get("max-chart-span"), paths[:-1])
    return MosesIni(
        features=features,
        table_limit=_table_limit(tables),
        distortion_limit=_number(sections, "distortion-limit"),
        search_algorithm=_number(sections, "search-algorithm"),
        max_span=max_span,
        pop_limit=_number(sections, "cube-pruning-pop-limit"),
        stack=_number(sections, "stack"),
        threads=_number(sections, "threads"),
        sections=sections,
    )


def _check_sections(sections: dict[str, Section]) -> None:
    algorithm = _number(sections, "search-algorithm")
    if algorithm not in (0, 1, CHART):
        line = sections["search-algorithm"].lines[0]
        raise line.error(f"search-algorithm {line.text} is not supported, only 0, 1 and, for hierarchical models, 3.")
    for name, (heading, lines) in sections.items():
        if name not in SECTIONS:
            raise heading.error(f"the section [{name}] is not supported. Remove it to translate without it.")
        for line in lines:
            if name in FIXED and line.text != FIXED[name] and (name, line.text, algorithm) != ("inputtype", "3", CHART):
                raise line.error(f"[{name}] {line.text} is not supported, only {FIXED[name]}: plain words.")


def _number(sections: dict[str, Section], name: str) -> int:
    default, least = NUMBERS[name]
    if name not in sections:
        return default
    heading, lines = sections[name]
    if len(lines) != 1:
        raise heading.error(f"{name} should have one value, and has {len(lines)}.")
    if name == "threads" and lines[0].text == "all":
        return thread_count()
    return lines[0].integer(name, lines[0].text, least)


def _decoding_paths(mapping: Section | None, tables: list[Feature]) -> list[str]:
    """That of each table, which must be its own. A step with no path number belongs to path 0."""
    unused = {str(number): table for number, table in enumerate(tables)}
    if mapping is None:
        del unused["0"]
    paths: dict[str, str] = {}
    for line in mapping.lines if mapping else []:
        path, *step = ["0", *line.text.split()][-3:]
        if len(line.text.split()) > 3 or step[0] != "T" or step[-1] not in unused or path in paths.values():
            raise line.error(
                f"the [mapping] step '{line.text}' is not supported. "
                "Give each phrase table a path of its own: '0 T 0', '1 T 1' and so on."
            )
        paths[step[-1]] = path
        del unused[step[-1]]
    for number, table in unused.items():
        raise table.line.error(f"no step uses {table.name}. Add '{number} T {number}' under [mapping], or remove it.")
    return [paths.get(str(number), "0") for number in range(len(tables))]


def _check_hierarchical(features: list[Feature], tables: list[Feature]) -> None:
    for feature in features:
        if feature.kind in ("Distortion", REORDERING):
            raise feature.line.error(f"search-algorithm 3 is for hierarchical models, which have no {feature.kind}.")
    if len(tables) < 2:
        raise tables[0].line.error(
            "a hierarchical model needs a rule table, and then a glue grammar as its last table."
        )


def _max_span(section: Section | None, paths: list[str]) -> int:
    """The section has a line for each decoding path."""
    lines = section.lines if section else []
    given = {str(path): line.integer("max-chart-span", line.text, 1) for path, line in enumerate(lines)}
    spans = {given.get(path, DEFAULT_CHART_SPAN) for path in paths}
    if section and (len(spans) > 1 or max(spans) > MAX_SPAN):
        raise section.heading.error(
            f"the rule tables must have one max-chart-span, of at most {MAX_SPAN}. The glue grammar must be the last."
        )
    return max(spans)


def _table_limit(tables: list[Feature]) -> int:
    limits = [
        table.line.integer("table-limit", table.options.get("table-limit", str(DEFAULT_TABLE_LIMIT)), 0)
        for table in tables
    ]
    for table, limit in zip(tables, limits, strict=True):
        if limit != limits[0]:
            raise table.line.error(f"tables with unequal table-limit ({limits[0]}, {limit}) are not supported.")
    return limits[0]
