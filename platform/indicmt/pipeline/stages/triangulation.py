"""Once a pivoted system: the phrase table that its two legs' tables compose to."""

from pathlib import Path

import numpy as np

from indicmt.engine.rules.phrases import TrainedTable
from indicmt.engine.rules.triangulation import triangulate
from indicmt.engine.storage import save_arrays
from indicmt.errors import IndicMTError
from indicmt.pipeline.parts import SIDE
from indicmt.pipeline.side import Side, placeholder_ids
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.rules import load_table


def triangulate_tables(job: Job, limit: int, source: Path, target: Path, first: Path, second: Path) -> Statistics:
    placeholders = placeholder_ids(*(Side.load(text / SIDE).vocabulary for text in (source, target)))
    table, counts = triangulate(load_table(first), load_table(second), limit, placeholders)
    if not table.size:
        raise IndicMTError("The two legs share no phrase of the pivot language. Check their corpora.")
    save_arrays(job.out, "table", TrainedTable(table._replace(scores=table.scores.astype(np.float16)), counts))
    return {"rules": table.size}
