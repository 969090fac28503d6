"""Systems ranked on each pair, with their gains over a baseline."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from indicmt.engine.arrays import Ints
from indicmt.evaluate.metrics import scores_of
from indicmt.evaluate.significance import paired_bootstrap


class Run(NamedTuple):
    """One translation of a pair's test set."""

    pair: str
    name: str  # of the system
    seed: int
    counts: Mapping[str, Ints]  # its `line_statistics`, by metric
    stem_recall: float | None


@dataclass(frozen=True)
class Figures:
    """Of one metric. The baseline has no gain, nor has a system that shares no seed with it."""

    mean: float  # over seeds
    deviation: float | None  # the standard one, over two seeds or more
    gain: float | None = None  # over the seeds that the baseline has too
    margin: float | None = None
    p: float | None = None
    significant: bool = False


@dataclass(frozen=True)
class Standing:
    pair: str
    name: str
    seeds: list[int]
    lines: int
    bleu: Figures
    chrf: Figures
    stem_recall: float | None


def rank(runs: Iterable[Run], baseline: str) -> list[Standing]:
    """By pair, and then the best BLEU first. The order of `runs` does not matter."""
    systems: dict[tuple[str, str], dict[int, Run]] = defaultdict(dict)
    for run in sorted(runs, key=lambda run: run.seed):
        systems[run.pair, run.name][run.seed] = run
    standings = []
    for (pair, name), own in systems.items():
        other = {} if name == baseline else systems.get((pair, baseline), {})
        bleu, chrf = (_figures(own, other, metric) for metric in ("bleu", "chrf++"))
        recalls = [run.stem_recall for run in own.values() if run.stem_recall is not None]
        lines = len(own[min(own)].counts["bleu"])
        standings.append(Standing(pair, name, list(own), lines, bleu, chrf, fmean(recalls) if recalls else None))
    return sorted(standings, key=lambda each: (each.pair, -each.bleu.mean, each.name != baseline, each.name))


def _figures(own: Mapping[int, Run], baseline: Mapping[int, Run], metric: str) -> Figures:
    scores = scores_of((run.counts[metric].sum(axis=0).tolist() for run in own.values()), metric)
    mean, deviation = fmean(scores), stdev(scores) if len(scores) > 1 else None
    if not (shared := [seed for seed in own if seed in baseline]):
        return Figures(mean, deviation)
    before, after = ([runs[seed].counts[metric] for seed in shared] for runs in (baseline, own))
    difference = paired_bootstrap(before, after, metric)
    return Figures(mean, deviation, *difference, difference.is_significant)
