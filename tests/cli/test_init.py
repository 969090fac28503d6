from pathlib import Path

from click.testing import CliRunner

from indicmt.cli.main import main
from indicmt.pipeline.registry import Registry


def init(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_new_workspace_changes_nothing(tmp_path):
    assert init("init", tmp_path / "a" / "b").exit_code == 0
    new, empty = Registry(tmp_path / "a" / "b"), Registry(tmp_path)
    assert {path.name for path in new.workspace.iterdir()} == {"models", "corpora", "reports", "pairs", "configs"}
    assert (new.languages, new.systems, new.pairs) == (empty.languages, empty.systems, empty.pairs)


def test_the_examples_work_when_switched_on(tmp_path):
    init("-C", tmp_path, "init")
    for path in list(tmp_path.glob("*/*")):
        text = path.read_text(encoding="utf-8").replace("\n# ", "\n")
        Path(str(path).removesuffix(".example")).write_text(text, encoding="utf-8")
    registry = Registry(tmp_path)
    assert registry.settings(registry.pair("en-lus"), "custom").lm.order == 3
    assert registry.settings(registry.pair("en-bho")).lm.order == 4
    assert registry.system_name(registry.pair("en-ta")) == "phrase"


def test_never_overwrites(tmp_path):
    init("init", tmp_path)
    (tmp_path / "pairs/languages.yaml").write_bytes(b"# mine")
    result = init("init", tmp_path)
    assert (result.exit_code, (tmp_path / "pairs/languages.yaml").read_bytes()) == (0, b"# mine")
    assert "Made" not in result.stdout


def test_a_file_in_the_way_is_one_message(tmp_path):
    (tmp_path / "models").touch()
    result = init("init", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {tmp_path / 'models'}: ")
