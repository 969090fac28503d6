"""What artefacts and models keep on disk beside their arrays: JSON. No pickle."""

import json
from pathlib import Path
from typing import Any

from indicmt.files import replacing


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
