"""Once a model: its translation of the test set, and the scores of that."""

from pathlib import Path

from indicmt.errors import IndicMTError
from indicmt.evaluate.metrics import score
from indicmt.pipeline.model import Model
from indicmt.pipeline.parts import model_parts
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.text import held_out_lines
from indicmt.pipeline.translator import Translator

OUTPUT = "output.txt"  # one line for each line of the test set


def score_test_set(job: Job, **artefacts: Path) -> Statistics:
    inputs, references = (held_out_lines(artefacts[side], "test") for side in ("source", "target"))
    scored = [row for row, lines in enumerate(zip(inputs, references, strict=True)) if all(map(str.strip, lines))]
    if not scored:
        raise IndicMTError("No line is left to test on: each is empty on a side. Give other lines with --test.")
    outputs = Translator(Model.load(model_parts(artefacts)), job.threads).translate(inputs)
    job.progress(0.6)
    (job.out / OUTPUT).write_bytes("".join(f"{line}\n" for line in outputs).encode())
    scores = score([outputs[row] for row in scored], [[references[row] for row in scored]], ("bleu", "chrf++"))
    empty = len(inputs) - len(scored)
    return {
        "lines": len(scored),
        "warnings": [f"{empty:,} of {len(inputs):,} test lines are empty on a side, and not scored."] if empty else [],
        "scores": {name: round(value, 2) for name, (value, _) in scores.items()},
        "signatures": {name: signature for name, (_, signature) in scores.items()},
    }
