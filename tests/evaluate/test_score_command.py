import json

import pytest
from click.testing import CliRunner

from indicmt.cli.score import command
from indicmt.errors import IndicMTError

TEXT = "ऊ आज घरे गइल।\nहम काल्ह बजार जाइब।\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"hyp": TEXT, "ref": "\ufeff" + TEXT.replace("\n", "\r\n"), "long": TEXT + "ना\n", "empty": ""}
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    return lambda arguments, stdin=None: CliRunner().invoke(
        command, arguments, input=stdin, obj=tmp_path, catch_exceptions=False
    )


def test_prints_each_metric_with_its_signature(run):
    rows = [line.split() for line in run("hyp ref").stdout.splitlines()]
    assert [row[:2] for row in rows] == [["BLEU", "100.00"], ["chrF++", "100.00"], ["TER", "0.00"]]
    assert all("nrefs:1" in row[2] for row in rows)


def test_reads_standard_input_and_records_the_language(run):
    report = json.loads(run("- ref hyp --lang hin --metric bleu --tokenize indic-nlp --json", TEXT.encode()).stdout)
    assert (report["language"], report["lines"], list(report["scores"])) == ("hi", 2, ["bleu"])
    assert report["scores"]["bleu"]["value"] == 100
    assert "indic-nlp" in report["scores"]["bleu"]["signature"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hyp ref long", "2 in hyp, 3 in long"),
        ("empty ref", "empty is empty"),
        ("hyp empty", "empty is empty"),
        ("- ref", "standard input is empty"),
        ("hyp missing", "Cannot read missing"),
        ("hyp ref --lang bhoo", "Unknown language"),
        ("hyp ref --tokenize indic-nlp", "--lang"),
        ("hyp ref --tokenize indic-nlp --lang ur", "does not cover 'ur'"),
    ],
)
def test_mistakes_get_one_message(run, arguments, message):
    with pytest.raises(IndicMTError, match=message):
        run(arguments)
