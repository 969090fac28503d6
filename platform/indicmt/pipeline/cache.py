"""Finished artefacts, by their stages' keys."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from indicmt.files import checksums, first_damaged, temporary_beside
from indicmt.pipeline.stage import Job, Stage, Task
from indicmt.pipeline.storage import read_json, write_json

RECORD = "record.json"  # beside an artefact's files: their checksums, its statistics, and the time that it took


class Cache:
    """An artefact appears whole or not at all, so any number of processes can share a cache."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, key: str) -> Path:
        return self.root / key

    def record(self, key: str) -> dict[str, Any]:
        return read_json(self.folder(key) / RECORD)

    def holds(self, key: str) -> bool:
        """Whether the artefact is there and undamaged."""
        try:
            return first_damaged(self.folder(key), self.record(key)["files"]) is None
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def missing(self, goals: Iterable[Stage]) -> list[Task]:
        """The tasks that must run to have the goals, each after its inputs."""
        seen: set[str] = set()
        tasks: list[Task] = []

        def visit(stage: Stage) -> None:
            if stage.key not in seen:
                seen.add(stage.key)
                if not self.holds(stage.key):
                    for needed in stage.inputs.values():
                        visit(needed)
                    tasks.append(stage.task)

        for goal in goals:
            visit(goal)
        return tasks

    def run(self, task: Task, threads: int = 1, progress: Callable[[float], None] = lambda _: None) -> None:
        """Make a task's artefact from those of its inputs."""
        inputs = {name: self.folder(key) for name, key in task.inputs.items()}
        with self.drafting(task.key) as out:
            start = time.perf_counter()
            statistics = task.function(Job(out, threads, progress), **task.settings, **inputs)
            record: dict[str, Any] = {
                "statistics": statistics,
                "files": checksums(out),
                "seconds": time.perf_counter() - start,
            }
            # With its inputs' statistics, so that those outlive their artefacts.
            record["upstream"] = {}
            for name, key in task.inputs.items():
                earlier = self.record(key)
                record["upstream"] = earlier["upstream"] | record["upstream"] | {name: earlier["statistics"]}
            write_json(out / RECORD, record)

    @contextmanager
    def drafting(self, key: str) -> Iterator[Path]:
        """An empty folder that becomes the artefact if the block ends without an error."""
        folder = self.folder(key)
        draft = temporary_beside(folder)
        draft.mkdir(parents=True)
        try:
            yield draft
            if folder.exists() and not self.holds(key):
                shutil.rmtree(folder, ignore_errors=True)
            try:
                draft.rename(folder)
            except OSError:
                if not self.holds(key):  # else another process got there first, with the same result
                    raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
