"""Building one pair: plan, run the stages that the cache lacks, and install the model."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from indicmt.errors import IndicMTError
from indicmt.pipeline.cache import Cache
from indicmt.pipeline.inputs import Inputs, Paths, complete, remember
from indicmt.pipeline.install import check_replaceable, install
from indicmt.pipeline.plan import Planner
from indicmt.pipeline.registry import DEFAULT
from indicmt.pipeline.translator import thread_count
from indicmt.pipeline.workspace import Workspace


@dataclass(frozen=True)
class BuildResult:
    pair: str
    system: str
    model: Path  # its folder
    test_output: Path  # its translation of the test set
    scores: dict[str, float]  # "bleu" and "chrf++" of that
    statistics: dict[str, Any]  # of each stage, as in the manifest
    warnings: list[str]
    demonstration: bool  # built from the sample, and so of no real use
    stage_seconds: dict[str, float]  # of the stages that ran; the others were cached
    seconds: float


def build(
    pair: str,
    corpus: Paths = None,
    *,
    tune: Paths = None,
    test: Paths = None,
    mono: Paths = None,
    lexicon: Paths = None,
    system: str = DEFAULT,
    settings: Mapping[str, object] | None = None,
    name: str | None = None,
    seed: int = 1,
    jobs: int | None = None,
    workspace: str | Path = ".",
    progress: Callable[[str, float], None] | None = None,
) -> BuildResult:
    """Train, tune and test a translator, and make it the workspace's `models/PAIR/NAME`.

    Without `corpus`, the pair's last one is used, or else the built-in sample. `settings` has dotted keys, such as
    `{"lm.order": 4}`. `progress` is told a stage's name and the fraction of it that is done.
    """
    start = time.perf_counter()
    home = Workspace(Path(workspace))
    threads, resolved = thread_count(jobs), home.registry.pair(pair)
    if seed < 0:
        raise IndicMTError(f"The seed must be 0 or more, not {seed}.")
    system = home.registry.system_name(resolved, system)
    chosen = home.registry.settings(resolved, system, settings or {})
    inputs = complete(Inputs.of(corpus=corpus, tune=tune, test=test, mono=mono, lexicon=lexicon), resolved, home)
    plan = Planner(home).plan(resolved, inputs, system, name, chosen, seed)
    check_replaceable(plan, home)

    cache = Cache(home.cache)
    stages = cache.missing(plan.goal.closure())
    tell = progress or (lambda stage, done: None)
    for stage in stages:
        tell(stage.name, 0.0)
        cache.run(stage, threads, partial(tell, stage.name))
        tell(stage.name, 1.0)
    manifest = install(plan, home, cache)
    if not inputs.is_sample:
        remember(inputs, resolved, home)
    return BuildResult(
        pair=resolved.name,
        system=system,
        model=home.model_folder(resolved, plan.name),
        test_output=home.test_output(resolved, plan.name),
        scores=manifest["scores"],
        statistics=manifest["statistics"],
        warnings=manifest["warnings"],
        demonstration=inputs.is_sample,
        stage_seconds={stage.name: cache.record(stage.key)["seconds"] for stage in stages},
        seconds=time.perf_counter() - start,
    )
