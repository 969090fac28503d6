"""From a plan's artefacts to a model in the workspace."""

from indicmt.errors import IndicMTError
from indicmt.files import read_lines, replacing
from indicmt.pipeline.cache import Cache
from indicmt.pipeline.plan import Plan
from indicmt.pipeline.stage import library_versions
from indicmt.pipeline.stages.testing import OUTPUT, model_parts
from indicmt.pipeline.store import Manifest, existing_manifest, install_model
from indicmt.pipeline.workspace import Workspace


def check_replaceable(plan: Plan, workspace: Workspace) -> None:
    """Refuse to overwrite a model of a newer format, or a real one with the sample."""
    folder = workspace.model_folder(plan.pair, plan.name)
    existing = existing_manifest(folder)
    if plan.inputs.is_sample and existing is not None and not existing.get("demonstration"):
        raise IndicMTError(
            f"{folder} was made from real data, and the built-in sample will not replace it. "
            "Give its corpus with --corpus, or another name with --name."
        )


def install(plan: Plan, workspace: Workspace, cache: Cache) -> Manifest:
    """Every stage of the plan must be in the cache."""
    test = plan.goal
    tuning = test.inputs["tuning"]
    rules = tuning.inputs["rules"]
    stages = {**test.inputs, "alignment": rules.inputs["alignment"], "rules": rules, "test": test}
    statistics = {name: cache.record(stage.key)["statistics"] for name, stage in stages.items()}
    description = {
        "pair": plan.pair.name,
        "system": plan.system,
        "demonstration": plan.inputs.is_sample,
        "scores": statistics["test"].pop("scores"),
        "warnings": [warning for stage in statistics.values() for warning in stage.pop("warnings", [])],
        "seed": plan.seed,
        "settings": plan.settings.to_json(),
        "corpora": plan.corpora,
        "statistics": statistics,
        "libraries": library_versions(),
        "key": test.key,
    }
    output = workspace.test_output(plan.pair, plan.name)
    output.parent.mkdir(parents=True, exist_ok=True)
    parts = model_parts(**{name: cache.folder(stage.key) for name, stage in test.inputs.items()})
    with replacing(output) as stream:
        stream.writelines(f"{line}\n" for line in read_lines(cache.folder(test.key) / OUTPUT))
        check_replaceable(plan, workspace)  # again: another build may have finished meanwhile
        return install_model(workspace.model_folder(plan.pair, plan.name), parts, description)
