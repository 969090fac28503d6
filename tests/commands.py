"""Running the `indicmt` command within the test's process."""

from click.testing import CliRunner

from indicmt.cli.main import main


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def output_of(*arguments, stdin=None):
    """The standard output of a command that must succeed."""
    result = invoke(*arguments, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def refusal_of(*arguments, stdin=None):
    """The one message of a command that must fail. An exception that would print a traceback fails the test."""
    result = invoke(*arguments, stdin=stdin)
    assert result.exit_code != 0
    (message,) = [line for line in result.stderr.splitlines() if not line.endswith(" ...")]  # not the stages' names
    return message


def contents(folder):
    """The bytes of every file under a folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
