import json
from pathlib import Path

import pytest

from normalize.languages import steps_of

STAGES = {
    "normalize": lambda steps, text: steps.normalize(text),
    "tokenize": lambda steps, text: steps.tokenize(text),
    "tokenize+detokenize": lambda steps, text: steps.detokenize(steps.tokenize(text)),
    "sentence-split": lambda steps, text: steps.split(text),
}
CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "text_cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["stage"] in STAGES or case["id"] == "pipe-danda"], ids=lambda c: c["id"]
)
def test_known_pitfall(case):
    stage = STAGES.get(case["stage"], STAGES["normalize"])
    assert stage(steps_of(case["lang"]), case["input"]) == case["expected"]
