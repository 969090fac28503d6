import os
import subprocess
import sys
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from indicmt.cli.main import main


def run(name, lang, text):
    return CliRunner().invoke(main, [name, "--lang", lang], input=text, catch_exceptions=False)


def test_normalize():
    assert run("normalize", "hin_Deva", "\ufeffस\u095cक   पर\r\n").stdout == "स\u0921\u093cक पर\n"


def test_tokenize():
    assert run("tokenize", "bho", "हँ, स्टेशन दूर बा।").stdout == "हँ , स्टेशन दूर बा ।\n"


@pytest.mark.parametrize(
    "line",
    ['See <a href="x.html"  title="a , b">this page</a>, please.', "It's a well-known (and old) road.", "a < b"],
)
def test_detokenize_undoes_tokenize(line):
    assert run("detokenize", "en", run("tokenize", "en", line).stdout).stdout == line + "\n"


@pytest.mark.parametrize("name", ["normalize", "tokenize", "detokenize"])
def test_one_line_for_each_line(name):
    lines = ["", "  ", "एक\u2028दू\x85तीन\rचार", "||| <s> 🙂", "word " * 5000]
    assert len(run(name, "bho", "\n".join(lines)).stdout.splitlines()) == len(lines)


def test_invalid_utf8_names_its_line():
    result = run("tokenize", "hi", b"ok\n\xff\n")
    assert result.exit_code == 1
    assert "standard input, line 2" in result.stderr


def test_streams_utf8_in_any_locale_and_ends_quietly_on_a_closed_pipe(tmp_path):
    command = [sys.executable, "-m", "indicmt", "tokenize", "--lang", "hi"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0, env=environment) as process:
        process.stdin.write("घर।\n".encode())
        assert process.stdout.readline() == "घर ।\n".encode()
        process.stdout.close()
        process.stdin.write(b"more\n")
        process.stdin.close()
        assert process.stderr.read() == b""
