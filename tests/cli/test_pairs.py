import json

import pytest
from click.testing import CliRunner

from indicmt.cli.main import main
from indicmt.pipeline.registry import Registry, parse_overrides


@pytest.fixture
def pairs(tmp_path):
    files = {
        "pairs/hin-tam.yaml": "system: subword\nsettings: {lm.order: 3}",
        "models/hi-ta/small/manifest.json": "{}",
        "models/hi-ta/.draft/manifest.json": "{}",
        "models/hi-ta/other/notes.txt": "",
        "models/en-xx/phrase/manifest.json": "{}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return lambda *more: CliRunner().invoke(main, ["-C", str(tmp_path), "pairs", *more], catch_exceptions=False)


def test_overview(pairs):
    report = json.loads(pairs("--json").stdout)
    assert report["languages"]["bho"]["own_name"] == "भोजपुरी"
    assert "phrase" in report["systems"]
    assert report["pairs"]["hi-ta"] == {
        "system": "subword",
        "served": "direct",
        "settings": {"lm": {"order": 3}},
        "models": ["small"],
        "models_served": {"small": "unreadable"},
    }
    assert (report["pairs"]["en-xx"]["system"], report["pairs"]["en-xx"]["models"]) == (None, ["phrase"])
    text = pairs().stdout
    assert all(part in text for part in ["Bhojpuri", "models: small", "lm.order=3"])


def test_resolution(pairs, tmp_path):
    report = json.loads(pairs("Hindi-tam_Taml", "--json").stdout)
    assert (report["pair"], report["system"], report["settings"]["lm"]["order"]) == ("hi-ta", "subword", 3)
    assert report["files"][-1] == str(tmp_path / "pairs" / "hin-tam.yaml")


def test_settings_are_printed_as_set_takes_them(pairs, tmp_path):
    assignments = pairs("hi-ta").stdout.partition("Settings\n")[2].strip().splitlines()
    registry = Registry(tmp_path)
    again = registry.settings(registry.pair("en-hi"), "phrase", parse_overrides(assignments))
    assert again == registry.settings(registry.pair("hi-ta"))


@pytest.mark.parametrize("arguments", [["en-bhoj"], ["en-bho", "--system", "frase"]])
def test_a_mistake_is_one_message(pairs, arguments):
    result = pairs(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "Did you mean" in result.stderr
