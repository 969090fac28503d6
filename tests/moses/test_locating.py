import pytest

from commands import invoke
from indicmt.errors import IndicMTError
from indicmt.moses.features import Feature
from indicmt.moses.locating import locate
from indicmt.moses.sections import Line


@pytest.fixture
def find(here):
    """`find(given, *files)`: the file that is taken among those, for a moses.ini in work/tuning."""

    def run(given, *files):
        for name in ("work/tuning/moses.ini", *files):
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).touch()
        found = locate(Feature(Line(here / "work/tuning/moses.ini", 7, ""), "KENLM", "LM0", {"path": given}))
        return found.path.relative_to(here).as_posix(), found.moved

    return run


@pytest.mark.parametrize(
    ("given", "files", "moved"),
    [
        ("table", ["work/tuning/table", "work/tuning/table.gz", "work/table"], False),
        ("work/lm/a", ["work/lm/a.gz"], False),
        ("/gone/model/table", ["work/tuning/table.gz"], True),
        ("/gone/model/table", ["work/model/table", "work/tuning/table", "work/tuning/old/table"], True),
        ("/gone/b/lm/a[1]", ["work/tuning/b/lm/a[1]", "work/tuning/c/lm/a[1]", "work/lm/a[1]"], True),
        ("/gone/table", ["work/tuning/filtered/table"], True),
        ("C:\\moses\\lm\\a", ["work/lm/a"], True),
    ],
)
def test_the_longest_matching_tail_wins(find, given, files, moved):
    assert find(given, *files) == (files[0], moved)


@pytest.mark.parametrize(
    ("given", "files", "message"),
    [
        ("/gone/table", ["work/tuning/a/table", "work/tuning/b/table"], "could be .*a/table or .*b/table"),
        ("table", ["table", "work/tuning/table"], "could be"),
        ("/gone/table", ["work/tuning/table.minlexr"], r"table\.minlexr is a compact table.*text table"),
        ("table", ["work/tuning/table.binlexr.idx", "work/table"], "is a binarised table"),
        ("/gone/table", ["work/tuning/table.1"], "there is no file /gone/table"),
    ],
)
def test_no_file_is_guessed(find, given, files, message):
    with pytest.raises(IndicMTError, match=f"moses.ini, line 7: .*{message}"):
        find(given, *files)


@pytest.mark.parametrize("command", [("import", "--pair=en-bho"), ("decode", "-f")])
def test_commands_say_which_file_they_took(toy_ini, here, command):
    result = invoke("moses", *command, toy_ini("path=main", "path=/gone/model/main"), stdin="")
    assert result.exit_code == 0
    assert f"There is no /gone/model/main. Using {here / 'main.gz'}." in result.stderr
