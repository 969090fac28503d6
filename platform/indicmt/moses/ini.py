"""The configuration of a Moses phrase model. Whatever would change translations is honoured or refused by name."""

from dataclasses import dataclass
from pathlib import Path

from indicmt.engine.threads import thread_count
from indicmt.errors import IndicMTError
from indicmt.moses.features import LANGUAGE_MODEL, TABLE, Feature, parse_features
from indicmt.moses.sections import Section, read_sections

# Sections of one whole number: Moses's default, and the least value.
NUMBERS = {
    "distortion-limit": (-1, -1),
    "search-algorithm": (0, 0),
    "cube-pruning-pop-limit": (1000, 1),
    "stack": (200, 0),
    "threads": (1, 1),
}
# Sections that are supported with one value only.
FIXED = {"input-factors": "0", "output-factors": "0", "inputtype": "0"}
SECTIONS = {"feature", "weight", "mapping", "verbose", "v", *NUMBERS, *FIXED}
DEFAULT_TABLE_LIMIT = 20


@dataclass(frozen=True)
class MosesIni:
    """What a moses.ini says, with Moses's defaults for the rest."""

    features: list[Feature]
    table_limit: int  # translations kept for a source phrase in each table; 0 for all
    distortion_limit: int  # -1 for none
    search_algorithm: int  # 0 for stack search, 1 for cube pruning
    pop_limit: int
    stack: int
    threads: int

    def of_kind(self, kind: str) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == kind]


def read_ini(path: Path) -> MosesIni:
    """Parse and check the file, without opening those that it names."""
    sections = read_sections(path)
    _check_sections(sections)
    lines = {name: section.lines for name, section in sections.items()}
    features = parse_features(lines.get("feature", []), lines.get("weight", []))
    for kind in (TABLE, LANGUAGE_MODEL):
        if all(feature.kind != kind for feature in features):
            raise IndicMTError(f"{path} has no {kind} line under [feature]. A phrase model needs one.")
    tables = [feature for feature in features if feature.kind == TABLE]
    _check_mapping(sections.get("mapping"), tables)
    return MosesIni(
        features=features,
        table_limit=_table_limit(tables),
        distortion_limit=_number(sections, "distortion-limit"),
        search_algorithm=_number(sections, "search-algorithm"),
        pop_limit=_number(sections, "cube-pruning-pop-limit"),
        stack=_number(sections, "stack"),
        threads=_number(sections, "threads"),
    )


def _check_sections(sections: dict[str, Section]) -> None:
    if _number(sections, "search-algorithm") > 1:
        line = sections["search-algorithm"].lines[0]
        raise line.error(f"search-algorithm {line.text} is not supported, only 0 and 1, those of phrase models.")
    for name, (heading, lines) in sections.items():
        if name not in SECTIONS:
            raise heading.error(f"the section [{name}] is not supported. Remove it to translate without it.")
        for line in lines:
            if name in FIXED and line.text != FIXED[name]:
                raise line.error(f"[{name}] {line.text} is not supported, only {FIXED[name]}: plain words.")


def _number(sections: dict[str, Section], name: str) -> int:
    default, least = NUMBERS[name]
    if name not in sections:
        return default
    heading, lines = sections[name]
    if len(lines) != 1:
        raise heading.error(f"[{name}] should have one value under it, and has {len(lines)}.")
    if name == "threads" and lines[0].text == "all":
        return thread_count()
    return lines[0].integer(name, lines[0].text, least)


def _check_mapping(mapping: Section | None, tables: list[Feature]) -> None:
    """Each table must be a decoding path of its own. A step with no path number belongs to path 0."""
    unused = {str(number): table for number, table in enumerate(tables)}
    if mapping is None:
        del unused["0"]
    paths = set()
    for line in mapping.lines if mapping else []:
        path, *step = ["0", *line.text.split()][-3:]
        if len(line.text.split()) > 3 or step[0] != "T" or step[-1] not in unused or path in paths:
            raise line.error(
                f"the [mapping] step '{line.text}' is not supported. "
                "Give each phrase table a path of its own: '0 T 0', '1 T 1' and so on."
            )
        paths.add(path)
        del unused[step[-1]]
    for number, table in unused.items():
        raise table.line.error(f"no step uses {table.name}. Add '{number} T {number}' under [mapping], or remove it.")


def _table_limit(tables: list[Feature]) -> int:
    limits = [
        table.line.integer("table-limit", table.options.get("table-limit", str(DEFAULT_TABLE_LIMIT)), 0)
        for table in tables
    ]
    for table, limit in zip(tables, limits, strict=True):
        if limit != limits[0]:
            raise table.line.error(f"tables with unequal table-limit ({limits[0]}, {limit}) are not supported.")
    return limits[0]
