"""Cross-validation: the material of a first model, which is tuned on a fold of the training lines as well."""

from dataclasses import replace

from indicmt.corpus.clean import HeldOut
from indicmt.normalize.steps import TextSteps
from indicmt.pipeline.languages import Pair
from indicmt.pipeline.planning.material import Material

BLOCK = 50  # neighbours share names and topics, so they are held out together
LEAST_STRIDE = 8  # the first model keeps seven eighths of the text, or it would be too unlike the last


def with_fold(pair: Pair, material: Material, lines: int) -> Material:
    """About so many training lines join the tuning set. They keep their rows, which the text stage then bars."""
    size = len(material.sets[pair.source.code]["train"])
    stride = max(size // lines, LEAST_STRIDE)
    rows = [row for row in range(size) if row // BLOCK % stride == stride // 2]
    for language in (pair.source, pair.target):
        steps = TextSteps(language.text_rules())
        own = material.sets[language.code]
        reserved = HeldOut(map(steps.sentences, own["devtest"] + own["test"]))
        rows = [row for row in rows if not reserved.bars(steps.sentences(own["train"][row]))]
    sets = {code: own.copy() for code, own in material.sets.items()}
    for own in sets.values():
        own["tune"] += tuple(own["train"][row] for row in rows)
    return replace(material, sets=sets)
