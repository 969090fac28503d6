"""The parts of a model: named folders, which lie apart so that pairs can share them.

Every model has source, target, lm and search. KIND.NAME is a further part of that kind.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

SIDE, LM, SEARCH, GUESSER = "side", "lm", "search", "guesser"
# The subfolder that a model takes from each kind of artefact.
_SUBFOLDERS = {"source": SIDE, "target": SIDE, "lm": LM, "tuning": SEARCH, "guesser": GUESSER}


def model_parts(artefacts: Mapping[str, Path]) -> dict[str, Path]:
    """The folders of a model, within the artefacts that hold them."""
    return {
        SEARCH if name == "tuning" else name: folder / _SUBFOLDERS[kind]
        for name, folder in artefacts.items()
        if (kind := name.partition(".")[0]) in _SUBFOLDERS
    }


def further_names(names: Iterable[str], kind: str) -> list[str]:
    """In the order of their features."""
    return sorted(name for name in names if name.startswith(f"{kind}."))
