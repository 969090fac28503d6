"""How every benchmark reports."""

import json
from collections.abc import Mapping, Sequence


def print_results(rows: Sequence[Mapping[str, object]]) -> None:
    """Rows with the same keys, as a Markdown table and then as one line of JSON."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    for cells in lines:
        print(f"| {' | '.join(map(str, cells))} |")
    print(f"\n{json.dumps(rows, ensure_ascii=False)}")
