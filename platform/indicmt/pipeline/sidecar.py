"""The subfolder of an export that holds what Moses's files cannot: the text steps and any source reordering."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from indicmt.errors import IndicMTError
from indicmt.files import checksums, first_damaged, read_versioned
from indicmt.pipeline.parts import VIEW
from indicmt.pipeline.preorderer import LEARNED, RULES
from indicmt.pipeline.side import CHUNKER, PARSER
from indicmt.pipeline.storage import write_json
from indicmt.pipeline.store import FORMAT

SIDECAR, DESCRIPTION = "indicmt", "export.json"
SIDES = ("source", "target")
_OF_A_HYBRID = shutil.ignore_patterns(CHUNKER, PARSER, LEARNED, RULES)


class Sidecar(NamedTuple):
    pair: str
    sides: Mapping[str, Path]
    ruleless: list[str]  # the placeholders that no table translates on their own


def write_sidecar(export: Path, sidecar: Sidecar) -> None:
    folder, parts = export / SIDECAR, sidecar.sides
    for side in SIDES:
        unused = _OF_A_HYBRID if (parts[side] / CHUNKER).exists() else shutil.ignore_patterns(f"{VIEW}.npy")
        shutil.copytree(parts[side], folder / side, ignore=unused, copy_function=shutil.copyfile)
    facts = {"format": FORMAT, "pair": sidecar.pair, "ruleless": sidecar.ruleless}
    write_json(folder / DESCRIPTION, facts | {"files": checksums(folder)})


def read_sidecar(export: Path) -> Sidecar:
    folder = export / SIDECAR
    if not (folder / DESCRIPTION).is_file():
        raise IndicMTError(f"{export} has no {SIDECAR}/{DESCRIPTION}. Name a folder that 'moses export' wrote.")
    try:
        saved = read_versioned(folder / DESCRIPTION, FORMAT)
        sidecar = Sidecar(saved["pair"], {side: folder / side for side in SIDES}, saved["ruleless"])
        damaged = first_damaged(folder, saved["files"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise IndicMTError(f"Cannot read {folder / DESCRIPTION} ({error}). Export the model again.") from None
    if damaged:
        raise IndicMTError(f"{damaged} is missing or damaged. Restore it, or export the model again.")
    return sidecar
