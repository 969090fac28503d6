"""How arrays lie on disk: .npy files that are mapped into memory. No pickle."""

from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.lib import format as npy

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])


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
