"""Turning plain data into dataclasses with pydantic, and its complaints into one message."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from indicmt.errors import IndicMTError, unknown_name

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def validate(kind: type[T], data: object, where: str | Path) -> T:
    """`data` as a `kind`. An error names `where` and the dotted key; an unknown key suggests the nearest."""
    from pydantic import ValidationError  # late: it takes longer than all the rest of the registry

    try:
        return _adapter(kind).validate_python([data])[0]
    except ValidationError as error:
        faults = error.errors()
    # A misspelt key also shows as a missing one, and the spelling is the better clue.
    fault = min(faults, key=lambda fault: fault["type"] == "missing")
    key = ".".join(map(str, fault["loc"][1:]))
    match fault["type"]:
        case "unexpected_keyword_argument":
            problem = str(_unknown_key(kind, key, fault["input"]))
        case "missing":
            problem = f"'{key}' is missing. Add it."
        case "value_error":
            problem = f"{fault['ctx']['error']}."
        case "dataclass_type" | "dict_type":
            problem = f"{key or 'it'} should hold keys with values, not {fault['input']!r}."
        case "tuple_type":
            problem = f"{key} should be a list in square brackets, not {fault['input']!r}."
        case _:
            problem = f"{key} {fault['msg'].removeprefix('Input ')}, not {fault['input']!r}."
    raise IndicMTError(f"{where}: {problem}")


def _adapter(kind: Any) -> "TypeAdapter[list[Any]]":
    """Of a list, since pydantic takes no configuration for a bare dataclass."""
    from pydantic import ConfigDict, TypeAdapter

    return TypeAdapter(list[kind], config=ConfigDict(extra="forbid", allow_inf_nan=False))


def _unknown_key(kind: type, key: str, value: object) -> IndicMTError:
    section = key.rpartition(".")[0]
    known = list(_dotted_keys(kind))
    choices = ", ".join(choice for choice in known if choice.rpartition(".")[0] == section)
    while isinstance(value, dict) and value:  # name `ml.order` in full, as it was typed
        inner, value = next(iter(value.items()))
        key = f"{key}.{inner}"
    lacking_section = [choice for choice in known if choice.endswith(f".{key}")]
    return unknown_name("key", key, lacking_section or known, f"Known here: {choices}.")


def _dotted_keys(kind: Any) -> Iterator[str]:
    for name, hint in get_type_hints(kind).items():
        yield name
        if is_dataclass(hint):
            yield from (f"{name}.{key}" for key in _dotted_keys(hint))
