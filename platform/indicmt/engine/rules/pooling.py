"""Pooling the phrase pairs of several alignments of one text."""

import numpy as np

from indicmt.engine.arrays import Floats, Records
from indicmt.engine.numbering import group, pair_keys
from indicmt.engine.rules.links import AlignedCorpus


def pool_spans(corpus: AlignedCorpus, spans: Records, readings: int) -> tuple[Records, Floats]:
    """Each distinct pair of spans as the first reading has it, and the share of the readings that have it.

    `corpus` is `readings` copies of a text, each with links of its own. Adding up their counts would hide which pairs
    were seen only once, which smoothing and pruning need to know.
    """
    keys = spans["source_start"] % (len(corpus.source.words) // readings)
    keys = pair_keys(keys, spans["source_end"] - spans["source_start"])
    keys = pair_keys(keys, spans["target_start"] - corpus.target.offsets[spans["sentence"]])
    alike = group(pair_keys(keys, spans["target_end"] - spans["target_start"]))
    shares = np.zeros(len(spans), np.float32)
    shares[alike.firsts()] = np.diff(alike.offsets) / readings
    kept = np.flatnonzero(shares)
    return spans.take(kept), shares[kept]
