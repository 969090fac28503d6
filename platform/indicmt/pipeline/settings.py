"""Every setting of a build. Defaults and bounds live in each component's own dataclass."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from indicmt.engine.align.aligner import AlignSettings
from indicmt.engine.search.settings import SearchSettings


@dataclass(frozen=True)
class Settings:
    """One section a component. `Registry.settings` makes them from files and overrides."""

    align: AlignSettings = field(default_factory=AlignSettings)
    search: SearchSettings = field(default_factory=SearchSettings)

    def to_json(self) -> dict[str, dict[str, Any]]:
        """Plain JSON data, which `validate(Settings, data, where)` turns back."""
        return json.loads(json.dumps(asdict(self)))
