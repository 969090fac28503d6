"""The decoder's command line, and what it and moses.ini say about the decoder's input and output."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from indicmt.engine.search.settings import MAX_NBEST
from indicmt.errors import IndicMTError, unknown_name
from indicmt.moses.ini import CHART, MosesIni, read_ini
from indicmt.moses.markup import CONSTRAINT, IGNORE, PASS_THROUGH, POLICIES, Markup
from indicmt.moses.parameters import LONG_FORMS, PARAMETERS
from indicmt.moses.sections import Line, Section

STANDARD = "-"  # the name of standard input and output
MAX_MBR_SIZE = 2000  # every pair of entries is scored
TRUTHS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}
# With a remedy, if there is one. Moses's chart decoder takes these and, but for the factors, does nothing with them.
PHRASE_ONLY = {
    "monotone-at-punctuation": "",
    "report-all-factors": "",
    "report-segmentation": "",
    "include-segmentation-in-n-best": "",
    "print-alignment-info": " Use -alignment-output-file or -print-alignment-info-in-n-best.",
}


@dataclass(frozen=True)
class NBestList:
    path: str
    size: int
    distinct: bool


@dataclass(frozen=True)
class Flags:
    config: MosesIni  # the file's settings under the flags'
    switches: frozenset[str]  # those that are on, by long name
    input_file: str
    markup: Markup
    verbose: int
    nbest: NBestList | None
    mbr_size: int
    mbr_scale: float
    unknown_marks: tuple[str, str]  # before and after a word
    links_by_target: bool
    unknowns_file: str | None
    alignment_file: str | None
    notes: list[str]  # about sections that have no effect


def parse_flags(arguments: Sequence[str]) -> Flags:
    given = _group(arguments)
    if len(given.get("config", [])) != 1:
        raise IndicMTError("Name the model's configuration, and only that, after -f: -f moses.ini")
    config = read_ini(Path(given["config"][0]), given)
    # Moses does not see a section without lines, or with a short name.
    idle = {
        name: section
        for name, section in config.sections.items()
        if name in LONG_FORMS or (name in PARAMETERS and name not in given and not section.lines)
    }
    values = _Values({name: section for name, section in config.sections.items() if name not in idle})
    switches = frozenset(name for name, each in PARAMETERS.items() if not each.values and values.truth(name, False))
    if config.search_algorithm == CHART:
        for name in switches & PHRASE_ONLY.keys():
            raise values.sections[name].heading.error(f"{name} is for phrase models only.{PHRASE_ONLY[name]}")
    if "report-all-factors" in switches:
        config = replace(config, output_factors=config.all_factors)
    marks = values.line("unknown-word-prefix", "UNK").text, values.line("unknown-word-suffix", "").text
    scale = values.line("mbr-scale", "1")
    return Flags(
        config=config,
        switches=switches | ({"labeled-n-best-list"} if values.truth("labeled-n-best-list", True) else set()),
        input_file=values.line("input-file", STANDARD).text,
        markup=_markup(values, config.search_algorithm == CHART),
        verbose=values.integer("verbose", 1, 0, 9),
        nbest=_nbest(values.sections.get("n-best-list")),
        mbr_size=values.integer("mbr-size", 200, 1, MAX_MBR_SIZE),
        mbr_scale=scale.decimal(scale.text),
        unknown_marks=marks if "mark-unknown" in switches else ("", ""),
        links_by_target=bool(values.integer("sort-word-alignment", 0, 0, 1)),
        unknowns_file=values.line("output-unknowns", "").text or None,
        alignment_file=values.line("alignment-output-file", "").text or None,
        notes=[
            str(heading.error(f"as in Moses, [{name}] has no effect. Give the flag, or [{long}] with a value."))
            for name, (heading, _) in idle.items()
            if (long := LONG_FORMS.get(name, name)) not in {*given, "verbose"}
        ],
    )


def _group(arguments: Sequence[str]) -> dict[str, list[str]]:
    """As in Moses, a flag takes the words up to the next. Of repeats, the first holds, and a short form before all."""
    given: dict[str, list[str]] = {}
    values: list[str] | None = None
    for argument in arguments:
        if match := re.fullmatch(r"--?([A-Za-z].*)", argument):
            if match[1] not in PARAMETERS | LONG_FORMS:
                known = [f"-{name}" for name in PARAMETERS | LONG_FORMS]
                raise unknown_name("flag", argument, known, "The flags of Moses that --help omits are not supported.")
            values = []
            given.setdefault(match[1], values)
        elif values is None:
            raise IndicMTError(f"'{argument}' follows no flag. Name the configuration with -f and the input with -i.")
        else:
            values.append(argument)
    return {LONG_FORMS.get(name, name): given[name] for name in sorted(given, key=LONG_FORMS.__contains__)}


@dataclass(frozen=True)
class _Values:
    """Reads the sections that have one value."""

    sections: Mapping[str, Section]

    def line(self, name: str, default: str) -> Line:
        if name not in self.sections:
            return Line(Path(), 0, default)
        heading, lines = self.sections[name]
        if len(lines) != 1:
            raise heading.error(f"{name} takes one value ({PARAMETERS[name].values or 'or none'}), not {len(lines)}.")
        return lines[0]

    def integer(self, name: str, default: int, least: int, most: int) -> int:
        return _integer(self.line(name, str(default)), name, least, most)

    def truth(self, name: str, default: bool) -> bool:
        if name in self.sections and not self.sections[name].lines:
            return True
        line = self.line(name, str(default))
        if line.text.lower() not in TRUTHS:
            raise line.error(f"{name} takes true, false or no value, not '{line.text}'.")
        return TRUTHS[line.text.lower()]


def _integer(line: Line, name: str, least: int, most: int) -> int:
    if (value := line.integer(name, line.text, least)) > most:
        raise line.error(f"{name} can be at most {most}, not {value}.")
    return value


def _nbest(section: Section | None) -> NBestList | None:
    if section is None:
        return None
    heading, lines = section
    if len(lines) < 2 or [line.text for line in lines[2:]] not in ([], ["distinct"]):
        raise heading.error("n-best-list takes FILE N, and optionally the word distinct.")
    size = _integer(lines[1], "n-best-list", 0, MAX_NBEST)
    return (
        NBestList(STANDARD if lines[0].text == "/dev/stdout" else lines[0].text, size, len(lines) == 3)
        if size
        else None
    )


def _markup(values: _Values, charted: bool) -> Markup:
    policy, brackets = values.line("xml-input", PASS_THROUGH), values.line("xml-brackets", "< >")
    if policy.text not in POLICIES:
        raise policy.error(f"xml-input can be {', '.join(POLICIES)}, not '{policy.text}'.")
    if charted and policy.text == CONSTRAINT:
        raise policy.error(f"xml-input {CONSTRAINT} is for phrase models only. Use exclusive.")
    if len(brackets.text.split()) != 2:
        raise brackets.error("xml-brackets takes the opening and closing brackets as one value, such as '{{ }}'.")
    # Moses takes the tags out of tree input, whatever the policy.
    stripped = policy.text == PASS_THROUGH and values.line("inputtype", "0").text != "0"
    opening, closing = brackets.text.split()
    return Markup(IGNORE if stripped else policy.text, opening, closing, fenced=not charted)
