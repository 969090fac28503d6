import json
from dataclasses import dataclass

import pytest

from indicmt.errors import IndicMTError
from indicmt.pipeline.registry import Registry, parse_overrides
from indicmt.pipeline.settings import Settings
from indicmt.pipeline.validation import validate


def resolve(workspace, files, *assignments, system="phrase"):
    for name, text in files.items():
        (workspace / name).parent.mkdir(exist_ok=True)
        (workspace / name).write_text(text, encoding="utf-8")
    registry = Registry(workspace)
    return registry.settings(registry.pair("en-hi"), system, parse_overrides(assignments))


def test_phrase_is_the_components_defaults(tmp_path):
    assert resolve(tmp_path, {}) == Settings()


def test_built_in_systems_and_pairs_are_valid(tmp_path):
    registry = Registry(tmp_path)
    for pair in registry.pairs:
        for system in registry.systems:
            settings = registry.settings(registry.pair(pair), system)
            assert validate(Settings, json.loads(json.dumps(settings.to_json())), "dump") == settings


def test_layers(tmp_path):
    files = {
        "configs/base.yaml": "settings: {lm.order: 2, search: {pop_limit: 2, table_limit: 2, distortion_limit: 2}}",
        "configs/mine.yaml": "extends: base\nsettings: {search: {pop_limit: 3, table_limit: 3, distortion_limit: 3}}",
        "pairs/en-hi.yaml": "settings: {search: {table_limit: 4, distortion_limit: 4}}",
        "pairs/hi-en.yaml": "settings: {lm: {order: 9}}",
    }
    settings = resolve(tmp_path, files, "search.distortion_limit=5", system="mine")
    search = settings.search
    assert (settings.lm.order, search.pop_limit, search.table_limit, search.distortion_limit) == (2, 3, 4, 5)


def test_overrides_are_yaml_and_the_last_wins(tmp_path):
    settings = resolve(tmp_path, {}, "align.threshold=1e-4", "lm.order=2", "lm.order = 3", "tune.method=mert")
    assert (settings.align.threshold, settings.lm.order, settings.tune.method) == (0.0001, 3, "mert")


def test_no_is_a_boolean_only_where_one_is_meant():
    @dataclass
    class Both:
        flag: bool
        text: str

    assert validate(Both, parse_overrides(["flag=no", "text=no"]), "test") == Both(False, "no")


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("lm.ordr=4", "Unknown key 'lm.ordr'. Did you mean 'lm.order'"),
        ("ml.order=4", "Unknown key 'ml.order'. Did you mean 'lm.order'"),
        ("order=4", "Did you mean 'lm.order'"),
        ("lm.order=0", "lm.order should be greater than or equal to 1, not 0"),
        ("lm.order=2.5", "lm.order should be a valid integer"),
        ("lm.order=true", "lm.order should be a valid integer"),
        ("align.threshold=nan", "align.threshold should be a finite number"),
        ("tune.method=pro", "tune.method should be .*'mert'"),
        ("lm=4", "lm should hold keys with values"),
        ("lm.order=[", "not valid YAML"),
        *((text, "expected KEY=VALUE") for text in ["lm.order", "lm.order=", "=4"]),
    ],
)
def test_bad_overrides(tmp_path, assignment, message):
    with pytest.raises(IndicMTError, match=f"^--set.*{message}"):
        resolve(tmp_path, {}, assignment)


def test_a_bad_setting_names_its_own_file_even_when_overridden(tmp_path):
    files = {"configs/base.yaml": "settings: {lm: {order: 99}}", "configs/mine.yaml": "extends: base"}
    with pytest.raises(IndicMTError, match=r"base\.yaml.*lm\.order"):
        resolve(tmp_path, files, "lm.order=3", system="mine")
