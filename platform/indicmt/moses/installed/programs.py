"""Finding Moses's programs, and telling one build of them from another."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from indicmt.errors import IndicMTError
from indicmt.moses.installed.settings import MosesSettings

DECODER = "bin/moses"
TRAINER, TUNER = "scripts/training/train-model.perl", "scripts/training/mert-moses.pl"
_BINARIES = """
    lmplz build_binary symal extract extract-rules score consolidate lexical-reordering-score
    extractor evaluator mert kbmira
"""
_SCRIPTS = "training/giza2bal.pl generic/extract-parallel.perl generic/score-parallel.perl"
_MOSES = (
    DECODER,
    TRAINER,
    TUNER,
    *(f"bin/{name}" for name in _BINARIES.split()),
    *(f"scripts/{name}" for name in _SCRIPTS.split()),
)
_MGIZA = ("mgiza", "mkcls", "snt2cooc", "merge_alignment.py")
_SYSTEM = ("perl", "bash", "sort", "split", "gzip")


@dataclass(init=False)
class Programs:
    """All that a build runs. The folders are no fields, so a stage's key outlives a move of Moses."""

    identity: str  # a hash of the programs

    def __init__(self, settings: MosesSettings, workspace: Path) -> None:
        """Refuses a Moses that lacks any."""
        self.home = _folder(workspace, settings.home, "MOSES", "moses.home", _MOSES)
        self.mgiza = _folder(workspace, settings.mgiza, "MGIZA", "moses.mgiza", _MGIZA)
        for name in _SYSTEM:
            if not shutil.which(name):
                raise IndicMTError(f"Moses's scripts need {name}, which is not on the PATH. Install it.")
        paths = [*(self.home / name for name in _MOSES), *(self.mgiza / name for name in _MGIZA)]
        hashes = (_hash(path, path.stat().st_mtime_ns) for path in paths)
        self.identity = hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


def find_decoder(home: Path | None) -> Path:
    """The folder of a Moses that can translate: `home`, or else the variable's."""
    return _folder(Path(), home, "MOSES", "moses.home", [DECODER])


def _folder(base: Path, given: str | Path | None, variable: str, key: str, programs: Iterable[str]) -> Path:
    either = f"the variable {variable}, or when building as --set {key}=DIR"
    named = given or os.environ.get(variable)
    folder = (base / Path(given).expanduser() if given else Path(named or "")).absolute()
    for program in programs:
        if not (named and (folder / program).is_file() and os.access(folder / program, os.X_OK)):
            found = (
                f"{folder} ({key if given else variable}) has no such program" if named else f"{variable} is not set"
            )
            raise IndicMTError(
                f"The engine moses needs {program}, and {found}. "
                f"Give the folder that holds it in {f'the setting {key}' if given else either}."
            )
    return folder


@cache
def _hash(path: Path, changed: int) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
