"""What files of rules and of rewrites share: `extends`, named patterns, and errors that say where."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from indicmt.errors import IndicMTError, unknown_name
from indicmt.files import read_lines
from indicmt.reorder.patterns import Patterns

DATA = Path(__file__).parent / "data"

Parsed = TypeVar("Parsed")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` before the message of a mistake found in the block."""
    try:
        yield
    except IndicMTError as error:
        raise IndicMTError(f"{where}: {error}") from None


def check_keys(data: Any, required: Collection[str], optional: Collection[str]) -> None:
    if not isinstance(data, Mapping):
        raise IndicMTError("Expected lines of the form 'key: value'.")
    known = [*required, *optional]
    for key in data:
        if key not in known:
            raise unknown_name("key", key, known, f"There are: {', '.join(known)}.")
    for key in required:
        if key not in data:
            raise IndicMTError(f"The key '{key}' is missing.")


def parse_rules(
    data: Mapping[str, Any], where: str, parse: Callable[[str, Mapping[str, Any], Patterns], Parsed]
) -> list[Parsed]:
    """Each of a file's rules, as `parse` makes it from its name and body."""
    with located(where):
        named, rules = _section(data, "patterns"), _section(data, "rules")
    patterns = Patterns(named)
    for name in named:
        with located(f"{where}, pattern '{name}'"):
            patterns.named(name)
    parsed = []
    for name, body in rules.items():
        with located(f"{where}, rule '{name}'"):
            parsed.append(parse(name, body, patterns))
    return parsed


def load(
    name_or_path: str | Path, built_in: Path, check: Callable[[dict[str, Any], str], object], chain: tuple[Path, ...] = ()
) -> dict[str, Any]:
    """A file's data, laid over those of the file that it extends. `chain` holds the files that extend this one."""
    path = _find(name_or_path, built_in, chain[-1].parent if chain else Path())
    if path.resolve() in chain:
        raise IndicMTError(f"{path} extends itself. Remove one 'extends'.")
    data = _read(path)
    with located(str(path)):
        base = load(str(data.pop("extends")), built_in, check, (*chain, path.resolve())) if "extends" in data else {}
        sections = {key: {**base.get(key, {}), **_section(data, key)} for key in ("patterns", "rules")}
    sections["rules"] = {name: body for name, body in sections["rules"].items() if body != "off"}
    merged = {**base, **data, **sections}
    check(merged, str(path))
    return merged


def _find(name_or_path: str | Path, built_in: Path, folder: Path) -> Path:
    names = {path.stem: path for path in sorted(built_in.glob("*.yaml"))}
    path = names.get(str(name_or_path), folder / name_or_path)
    if not path.exists():
        raise unknown_name("rules", str(name_or_path), names, f"Give {', '.join(names)} or the path of a YAML file.")
    return path


def _read(path: Path) -> dict[str, Any]:
    """Every plain value is text, so that the words `no` and `on` are not booleans."""
    import yaml

    class Loader(yaml.BaseLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
            keys = [key.value for key, _ in node.value]
            for place, (key, _) in enumerate(node.value):
                if key.value in keys[:place]:
                    raise yaml.MarkedYAMLError(problem=f"'{key.value}' comes twice", problem_mark=key.start_mark)
            return super().construct_mapping(node, deep)

    try:
        data = yaml.load("\n".join(read_lines(path)), Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise IndicMTError(f"{path}{line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise IndicMTError(f"{path}: not valid YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(data, dict):
        raise IndicMTError(f"{path}: expected lines of the form 'key: value'.")
    return data


def _section(data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    section = data.get(key) or {}
    if not isinstance(section, Mapping):
        raise IndicMTError(f"Under '{key}', expected lines of the form 'name: {{...}}'.")
    return section
