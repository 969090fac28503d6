"""What artefacts and models keep on disk beside their arrays: JSON and checksums. No pickle."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from indicmt.files import replacing

Checksums = dict[str, list[int]]  # a file's path within a folder -> [bytes, CRC-32]


def to_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def write_json(path: Path, data: object) -> None:
    path.write_bytes(to_json(data).encode())


def update_json(path: Path, data: object) -> None:
    """Replace a file that others may be reading, unless it says the same already."""
    text = to_json(data)
    if not (path.is_file() and path.read_bytes() == text.encode()):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(text)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def checksums(folder: Path) -> Checksums:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def first_damaged(folder: Path, expected: Mapping[str, list[int]], *, thorough: bool = True) -> Path | None:
    """A file that is missing or has changed, if any. Only sizes are compared unless `thorough`."""
    for name, (size, crc) in expected.items():
        path = folder / name
        if not path.is_file() or path.stat().st_size != size or (thorough and _checksum(path)[1] != crc):
            return path
    return None


def _checksum(path: Path) -> list[int]:
    size = crc = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return [size, crc]
