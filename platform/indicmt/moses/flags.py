"""The decoder's command line, as Moses reads it: each flag takes the words up to the next flag."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from indicmt.engine.search.settings import MAX_NBEST
from indicmt.engine.threads import thread_count
from indicmt.errors import IndicMTError, unknown_name
from indicmt.moses.ini import CHART, MosesIni, read_ini

SHORT_FORMS = {
    "f": "config",
    "i": "input-file",
    "v": "verbose",
    "th": "threads",
    "dl": "distortion-limit",
    "s": "stack",
    "cbp": "cube-pruning-pop-limit",
}
# Flag -> the field of MosesIni that it overrides, and its range.
OVERRIDES = {
    "threads": ("threads", 1, 1024),
    "distortion-limit": ("distortion_limit", -1, 1_000_000),
    "search-algorithm": ("search_algorithm", 0, CHART),
    "stack": ("stack", 1, 1_000_000),
    "cube-pruning-pop-limit": ("pop_limit", 1, 1_000_000),
}
FLAGS = ("config", "input-file", "verbose", "n-best-list", *OVERRIDES)


@dataclass(frozen=True)
class NBestList:
    path: str  # "-" for standard output
    size: int
    distinct: bool


@dataclass(frozen=True)
class Flags:
    config: MosesIni  # the file's settings under the flags'
    input_file: str  # "-" for standard input
    verbose: int
    nbest: NBestList | None


def parse_flags(arguments: Sequence[str]) -> Flags:
    given = _group(arguments)
    if "config" not in given:
        raise IndicMTError("Name the model's configuration: -f moses.ini")
    if given.get("threads") == ["all"]:
        given["threads"] = [str(thread_count())]
    overrides = {
        field: _integer(flag, _only(flag, given[flag]), low, high)
        for flag, (field, low, high) in OVERRIDES.items()
        if flag in given
    }
    config = read_ini(Path(_only("config", given["config"])))
    fitting = (CHART,) if config.search_algorithm == CHART else (0, 1)
    if overrides.get("search_algorithm", fitting[0]) not in fitting:
        raise IndicMTError(f"-search-algorithm can be {' or '.join(map(str, fitting))} for this kind of model.")
    return Flags(
        config=replace(config, **overrides),  # type: ignore[arg-type]
        input_file=_only("input-file", given.get("input-file", ["-"])),
        verbose=_integer("verbose", _only("verbose", given.get("verbose", ["1"])), 0, 9),
        nbest=_nbest(given["n-best-list"]) if "n-best-list" in given else None,
    )


def _group(arguments: Sequence[str]) -> dict[str, list[str]]:
    given: dict[str, list[str]] = {}
    values: list[str] | None = None
    for argument in arguments:
        if match := re.fullmatch(r"--?([A-Za-z].*)", argument):
            flag = SHORT_FORMS.get(match[1], match[1])
            if flag not in FLAGS:
                known = [f"-{name}" for name in FLAGS]
                raise unknown_name("flag", argument, known, f"The decoder takes {', '.join(known)}.")
            given[flag] = values = []
        elif values is None:
            raise IndicMTError(f"'{argument}' follows no flag. Name the configuration with -f and the input with -i.")
        else:
            values.append(argument)
    return given


def _only(flag: str, values: list[str]) -> str:
    if len(values) != 1:
        raise IndicMTError(f"-{flag} takes one value, not {len(values)}.")
    return values[0]


def _integer(flag: str, value: str, low: int, high: int) -> int:
    if not (re.fullmatch(r"-?[0-9]{1,9}", value) and low <= int(value) <= high):
        raise IndicMTError(f"-{flag} takes a whole number from {low} to {high}, not '{value}'.")
    return int(value)


def _nbest(values: list[str]) -> NBestList:
    if len(values) < 2 or values[2:] not in ([], ["distinct"]):
        raise IndicMTError("-n-best-list takes FILE N, and optionally the word distinct.")
    return NBestList(values[0], _integer("n-best-list", values[1], 1, MAX_NBEST), len(values) == 3)
