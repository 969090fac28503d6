"""Moses's types of lexicalised reordering, as cases of the two that the search scores."""

import re
from typing import NamedTuple

from indicmt.engine.rules.table import HIERARCHICAL_ORIENTATIONS, ORIENTATIONS
from indicmt.moses.sections import Line

TYPE = re.compile(
    r"(?:(?P<unit>wbe|phrase|hier)-)?(?P<classes>msd|mslr|monotonicity)"
    r"(?:-(?P<direction>bidirectional|unidirectional|backward|forward))?-(?P<condition>fe?)(?:-allff)?"
)
CLASSES = {"monotonicity": 2, "msd": 3, "mslr": 4}  # each one's last class takes in the search's further orientations


class ReorderingType(NamedTuple):
    size: int  # its scores
    columns: list[int]  # which of them each column of PhraseTable.reorderings takes; `size` for none
    paired: bool  # whether they depend on the target phrase too


def parse_type(line: Line, name: str) -> ReorderingType:
    parts = TYPE.fullmatch(name)
    if not parts or (parts["classes"] == "mslr" and parts["unit"] != "hier"):
        raise line.error(
            f"LexicalReordering with type={name} is not supported, only msd, monotonicity and hier-mslr, "
            "without collapseff. Train another reordering table, or remove the feature, and tune again."
        )
    classes, columns, size = CLASSES[parts["classes"]], [], 0
    orientations = HIERARCHICAL_ORIENTATIONS if parts["unit"] == "hier" else ORIENTATIONS
    for scored in (parts["direction"] != "forward", parts["direction"] in ("forward", "bidirectional")):
        columns += [size + min(orientation, classes - 1) if scored else None for orientation in range(orientations)]
        size += classes * scored
    return ReorderingType(size, [size if column is None else column for column in columns], parts["condition"] == "fe")
