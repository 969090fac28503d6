import subprocess
import sys
from importlib.metadata import version

from click.testing import CliRunner

from indicmt.cli.main import COMMANDS, main
from indicmt.pipeline.registry import Registry


def test_help_lists_every_command_and_imports_none():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "indicmt", "--help"], capture_output=True, text=True, check=True
    )
    assert all(f"\n  {name} " in result.stdout for name in COMMANDS)
    assert not any(library in result.stderr for library in ["numpy", "yaml", "pydantic"])


def test_version():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"indicmt {version('indicmt')}\n"


def test_an_unknown_command_suggests_the_nearest():
    result = CliRunner().invoke(main, ["biuld"])
    assert result.exit_code == 2
    assert "Did you mean 'build'?" in result.stderr


def test_ctrl_c_is_quiet(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Registry, "pair", interrupt)
    result = CliRunner().invoke(main, ["pairs", "en-bho"])
    assert (result.exit_code, result.output) == (130, "")
