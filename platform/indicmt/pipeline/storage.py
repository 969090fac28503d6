"""How artefacts and models lie on disk: NumPy arrays that are mapped, JSON, and checksums. No pickle."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.lib import format as npy

from indicmt.files import replacing

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])
Checksums = dict[str, list[int]]  # a file's path within a folder -> [bytes, CRC-32]


def save_arrays(folder: Path, name: str, arrays: Any) -> None:
    """Write an array as NAME.npy, or a NamedTuple of such as NAME.FIELD.npy, at any depth."""
    if isinstance(arrays, np.ndarray):
        array = np.ascontiguousarray(arrays)
        with (folder / f"{name}.npy").open("wb") as stream:  # np.save hides why a write failed, such as a full disk
            npy.write_array_header_1_0(stream, npy.header_data_from_array_1_0(array))
            stream.write(array.reshape(-1).view(np.uint8).data)
        return
    for field, value in arrays._asdict().items():
        save_arrays(folder, f"{name}.{field}", value)


def load_array(folder: Path, name: str) -> Any:
    # Copy-on-write, because Numba would compile every kernel a second time for read-only arrays.
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c", allow_pickle=False))


def load_arrays(folder: Path, name: str, kind: type[Arrays]) -> Arrays:
    """Map what `save_arrays` wrote of a NamedTuple."""
    fields = [
        load_arrays(folder, f"{name}.{field}", hint)
        if isinstance(hint, type) and issubclass(hint, tuple)
        else load_array(folder, f"{name}.{field}")
        for field, hint in get_type_hints(kind).items()
    ]
    return kind(*fields)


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
