"""Carrying plans out: their missing stages through a scheduler, and each plan handed back as soon as it ends."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from indicmt.pipeline.cache import Cache
from indicmt.pipeline.schedulers.graph import Outcome, Workers, run_graph
from indicmt.pipeline.sharing import Tenancy
from indicmt.pipeline.stage import Stage, Task

DRAFTS = ".*.tmp"  # what a killed command leaves in the cache


class Planned(Protocol):
    """A model's plan, or a cell of an experiment."""

    @property
    def goals(self) -> Sequence[Stage]: ...


P = TypeVar("P", bound=Planned)


def missing_tasks(plans: Sequence[Planned], cache: Cache) -> list[Task]:
    return cache.missing(goal for plan in plans for goal in plan.goals)


def run_plans(
    plans: Sequence[P], tasks: Sequence[Task], workers: Workers, observe: Callable[[Outcome], None]
) -> Iterator[tuple[P, Exception | None]]:
    """Each plan with its error, or with none once its goals are in the cache.

    `tasks` are the plans' `missing_tasks`. `observe` is told how each ends.
    """
    missing = {task.key for task in tasks}
    awaited = {number: {goal.key for goal in plan.goals} & missing for number, plan in enumerate(plans)}
    waiting_for = defaultdict(list)
    for number, keys in list(awaited.items()):
        for key in keys:
            waiting_for[key].append(number)
        if not keys:
            yield plans[number], None
    for outcome in run_graph(tasks, workers):
        observe(outcome)
        for number in waiting_for[outcome.task.key]:
            if number in awaited:
                awaited[number].remove(outcome.task.key)
                if outcome.error or not awaited[number]:
                    del awaited[number]
                    yield plans[number], outcome.error


def sweep(tenancy: Tenancy, outcome: Outcome) -> None:
    """Delete the transient artefacts that nothing more will take, so that a long run's disk use stays flat."""
    for key in outcome.spent:
        tenancy.remove(key)
