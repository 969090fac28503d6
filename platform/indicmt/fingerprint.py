"""Hashes of the package's own source, so that no cache outlives the code that filled it."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
IMPORT = re.compile(rb"^\s*from (indicmt[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel_cache() -> Path:
    """The folder for compiled kernels, in which each source hash has a subfolder."""
    return Path(os.environ.get("INDICMT_KERNEL_CACHE") or user_cache_path("indicmt") / "kernels").absolute()


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _source_and_imports(module: str) -> tuple[bytes, set[str]]:
    source = _path(module).read_bytes()
    names = set()
    for parent, members in IMPORT.findall(source):
        names.add(parent.decode())
        names.update(f"{parent.decode()}.{member}" for member in re.findall(r"\w+", members.decode()))
    return source, {name for name in names if _path(name).is_file()}


@cache
def source_hash(module: str) -> str:
    """A hash of `module` and of every indicmt module that it reaches by `from indicmt... import`."""
    reached, waiting = set(), {module}
    while waiting:
        reached.add(name := waiting.pop())
        waiting |= _source_and_imports(name)[1] - reached
    sources = (_source_and_imports(name)[0] for name in sorted(reached))
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:20]
