"""Progress on standard error: bars at a terminal, and plain lines in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

if TYPE_CHECKING:
    from indicmt.pipeline.build_all import Update


@contextmanager
def stage_bars() -> Iterator[Callable[[str, float], None]]:
    """Gives the function that takes a stage's name and the fraction of it that is done."""
    console = Console(stderr=True, markup=False, highlight=False)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:

        def show(stage: str, done: float) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=1.0)
                if bars.disable:
                    console.print(f"{stage} ...")
            bars.update(tasks[stage], completed=done)

        yield show


@contextmanager
def run_bar() -> Iterator[Callable[["Update"], None]]:
    """Gives the function that takes the updates of `build_all`. Each pair that ends gets a line."""
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn(), TextColumn("{task.fields[left]}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        bar, start = bars.add_task("planning", total=None, left=""), time.monotonic()

        def show(update: "Update") -> None:
            result, elapsed = update.result, time.monotonic() - start
            ended = sum(pair in result.models or pair in result.failed for pair in result.planned)
            count = f"{ended}/{len(result.planned)}"
            left = f"{timedelta(seconds=round(elapsed / update.done - elapsed))} left" if 0 < update.done < 1 else ""
            bars.update(bar, description=f"{count} pairs", total=1.0, completed=update.done, left=left)
            if update.ended:
                model = result.models.get(update.ended)
                verdict = "no test set" if model else "failed"
                if model and model.scores:
                    verdict = f"BLEU {model.scores['bleu']:.2f}, chrF++ {model.scores['chrf++']:.2f}"
                console.print(f"[{count}] {update.ended}: {verdict}{f'; {left}' if left and bars.disable else ''}")

        yield show
