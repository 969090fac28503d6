"""Word alignment by expectation maximisation: IBM Model 1, then the HMM, in both directions at once."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt, Lt

from indicmt.engine.align.expectation import Pass, expect
from indicmt.engine.align.model import Counts, Model, maximize, uniform_model
from indicmt.engine.align.pairs import WordPairs, number_pairs
from indicmt.engine.align.trellis import Trellis
from indicmt.engine.arrays import Ints
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences
from indicmt.engine.threads import thread_map

SHARDS = 4  # the most threads that can work; each shard has its own table of counts


@dataclass(frozen=True)
class AlignSettings:
    # Words that begin with the same so many characters count as one, which pools their inflections. 0 keeps them apart.
    stem_length: Annotated[int, Ge(0)] = 5
    # Rounds of IBM Model 1, which ignores word order and so gives the HMM an unbiased start.
    model1_iterations: Annotated[int, Ge(1)] = 4
    # Rounds of the HMM, which prefers short jumps between the partners of neighbouring words.
    hmm_iterations: Annotated[int, Ge(0)] = 4
    # The prior probability that a word has no partner. Agreement leaves many more words than this unlinked.
    null_probability: Annotated[float, Gt(0), Lt(1)] = 0.01
    # The mean posterior that a link must exceed. Higher gives fewer, surer links, and a larger phrase table.
    threshold: Annotated[float, Ge(0), Lt(1)] = 0.3


def align(
    source: Sentences,
    target: Sentences,
    settings: AlignSettings,
    jobs: int = 1,
    progress: Callable[[float], None] | None = None,
) -> tuple[Ints, Ints]:
    """For each source token the position of its target token or -1, and the same for each target token.

    Sentences have 1 to 255 words. `progress` is told the part of the work that is done.
    """
    if source.size != target.size or any(((t.lengths < 1) | (t.lengths >= LINK_BASE)).any() for t in (source, target)):
        raise ValueError(f"alignment needs pairs of sentences of 1 to {LINK_BASE - 1} words")
    links = np.empty_like(source.words), np.empty_like(target.words)
    if source.size == 0:
        return links
    corpus, pairs = number_pairs(source, target)
    frequencies = np.bincount(source.words).astype(np.float32), np.bincount(target.words).astype(np.float32)
    model = uniform_model(pairs, frequencies)
    passes = settings.model1_iterations + settings.hmm_iterations + 1
    for number in range(1, passes + 1):
        task = Pass(number > settings.model1_iterations, number == passes, float(settings.threshold), links)
        counts = _run_pass(corpus, model, task, jobs)
        if not task.decode:
            model = maximize(counts, frequencies, settings.null_probability)
        if progress:
            progress(number / passes)
    return links


def _run_pass(corpus: WordPairs, model: Model, task: Pass, jobs: int) -> Counts:
    def run_shard(span: tuple[int, int]) -> Counts:
        counts = Counts.zeros(model)
        expect(corpus, span, model, task, (Trellis.allocate(), Trellis.allocate()), counts)
        return counts

    cuts = np.searchsorted(corpus.grids.offsets, np.linspace(0, len(corpus.grids.words), SHARDS + 1))
    totals, *others = thread_map(run_shard, pairwise(cuts.tolist()), jobs)
    for counts in others:
        for total, part in zip(totals, counts, strict=True):
            total += part
    return totals
