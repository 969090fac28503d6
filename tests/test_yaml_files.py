import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.errors import IndicMTError
from indicmt.yaml_files import overlay, parse_yaml, read_mapping

CASES = map(json.loads, (Path(__file__).parent / "text_cases.jsonl").read_bytes().splitlines())


@pytest.mark.parametrize("case", [case for case in CASES if case["stage"] == "config"], ids=lambda case: case["id"])
def test_cases(case):
    assert parse_yaml(case["input"], "case") == case["expected"]


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers())
def test_numbers_read_as_python_writes_them(number):
    value = parse_yaml(repr(number), "number")
    assert (value, type(value)) == (number, type(number))


@pytest.mark.parametrize("text", ["no", "or", "on", "Yes", "10:30", "2024-01-01", "1.2.3"])
def test_text_stays_text(text):
    assert parse_yaml(f"{text}: [{text}]", "text") == {text: [text]}


def test_a_leading_zero_is_not_octal():
    assert parse_yaml("010", "number") == 10


def test_bom_crlf_and_comments_change_nothing(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_bytes("\ufeffa:\r\n  b: भोजपुरी # note\r\n".encode())
    assert read_mapping(path) == {"a": {"b": "भोजपुरी"}}
    path.write_bytes(b"# nothing\n")
    assert read_mapping(path) == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a:\n  b: 1\n  b: 2\n", "line 3.*'b' comes twice"),
        (b"a: 1\n\tb: 2\n", "line 2: not valid YAML"),
        (b"[a]: 1\n", "a key must be plain text"),
        (b"a: &x {b: *x}\n", "not valid YAML"),
        (b"a: \x01\n", "not valid YAML"),
        (b"a: !!int x\n", "not valid YAML"),
        (b"a: !!python/name:os.getcwd\n", "not valid YAML"),
        (b"- a\n", "key: value"),
        (b"a: 1\nb: \xff\n", "line 2: not valid UTF-8"),
    ],
)
def test_errors_name_the_file(tmp_path, content, message):
    path = tmp_path / "a.yaml"
    path.write_bytes(content)
    with pytest.raises(IndicMTError, match=rf"a\.yaml.*{message}"):
        read_mapping(path)


def test_overlay_merges_at_every_depth_and_leaves_its_input():
    base = {"a": {"b": 1, "c": {"d": 2}}}
    assert overlay(base, {"a.c.e": 3, "a": {"b": 4}}) == {"a": {"b": 4, "c": {"d": 2, "e": 3}}}
    assert base == {"a": {"b": 1, "c": {"d": 2}}}
