"""Finding the files that a moses.ini names, which may have moved since it was written."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from indicmt.moses.features import Feature

LEVELS = 2  # of folders above and below that of moses.ini, where its files are looked for
# What Moses's binarisers add to the path of a table.
BINARY = {".minphr": "compact", ".minlexr": "compact", ".binphr.idx": "binarised", ".binlexr.idx": "binarised"}


class Located(NamedTuple):
    path: Path
    given: str
    moved: bool  # whether nothing is at the given path


def locate(feature: Feature) -> Located:
    """The file of path=. As in Moses, `.gz` may be left off.

    A relative path starts at the folder of moses.ini or, as in Moses, at the current one. Where it or an absolute path
    leads nowhere, the file near moses.ini whose path ends most like it is taken.
    """
    given, home = feature.required("path"), feature.line.path.absolute().parent
    found = _files([home / given, Path(given).absolute()])
    moved = not found
    if moved:
        _refuse_binary(feature, [home / given, Path(given)])
        names = [name for name in re.split(r"[/\\]", given) if name not in ("", ".", "..")] or [given]
        near = list(_places(home, names))
        found = _files(near)
        longest = max((_shared_tail(path, names) for path in found), default=0)
        found = [path for path in found if _shared_tail(path, names) == longest]
        if not found:
            _refuse_binary(feature, near)
            raise feature.line.error(
                f"there is no file {home / given}, with or without .gz, and none of that name near {home}. "
                "Copy it there, or correct path=."
            )
    if len(found) > 1:
        raise feature.line.error(
            f"{given} could be {' or '.join(map(str, found))}. Set path= to the right one, in full."
        )
    return Located(found[0], given, moved)


def _places(home: Path, names: list[str]) -> Iterator[Path]:
    """Each tail of the path from `home` and the folders above it, and its last name in the folders below."""
    home = home.resolve()
    for folder in (home, *home.parents[:LEVELS]):
        yield from (folder.joinpath(*names[start:]) for start in range(len(names)))
    for depth in range(1, LEVELS + 1):
        yield from sorted({path.parent / names[-1] for path in home.glob(f"{'*/' * depth}{glob.escape(names[-1])}*")})


def _files(paths: Iterable[Path]) -> list[Path]:
    """The distinct files that the paths name."""
    found: dict[Path, Path] = {}
    for path in paths:
        # Unlike Path's, this test passes over another user's closed folder.
        if file := next(filter(os.path.isfile, (path, Path(f"{path}.gz"))), None):
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _shared_tail(path: Path, names: list[str]) -> int:
    """How many of the folders just above the file have the given names."""
    alike = [one == other for one, other in zip(reversed(path.parent.parts), reversed(names[:-1]), strict=False)]
    return [*alike, False].index(False)


def _refuse_binary(feature: Feature, paths: Iterable[Path]) -> None:
    for path in paths:
        for suffix, kind in BINARY.items():
            if _files([Path(f"{path}{suffix}")]):
                raise feature.line.error(
                    f"{path}{suffix} is a {kind} table, which cannot be read. "
                    "Point path= at the text table, plain or gzipped, that it was made from."
                )
