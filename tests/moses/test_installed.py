"""What surrounds an installed Moses, tested without one."""

import gzip
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psutil
import pytest

from indicmt.errors import IndicMTError
from indicmt.moses.installed import tables
from indicmt.moses.installed.scratch import scratch
from indicmt.moses.installed.tables import by_source, keeping_placeholders, rules_for, store_table


def random_sources(rng, words):
    phrases = {tuple(rng.choices([*words, b"[X][X]"], k=rng.randint(1, 4))) for _ in range(600)}
    return sorted(b" ".join(phrase) + b" [X]" for phrase in phrases if set(phrase) != {b"[X][X]"})


def test_a_stored_table_gives_the_rules_whose_runs_share_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_HELD_BYTES", 2000)
    rng, words = random.Random(1), [letter.encode() for letter in "abcdefgक"]
    sources = random_sources(rng, words)
    lines = [b"%s ||| %d\n" % (source, number) for source in sources for number in range(2)]
    path = tmp_path / "table.gz"
    assert store_table(by_source(lines), Counter(rng.choices(words, k=200)), path) == len(lines)
    assert sorted(gzip.decompress(path.read_bytes()).splitlines(keepends=True)) == sorted(lines)

    sentences = [rng.choices(words, k=5) for _ in range(4)]
    padded = [b" %s " % b" ".join(sentence) for sentence in sentences]
    runs = {source: [run for run in (b" " + source[:-3]).split(b"[X][X]") if run.strip()] for source in sources}
    expected = {source for source in sources if any(all(run in text for run in runs[source]) for text in padded)}
    found = list(rules_for(path, sentences, 4))
    assert 20 < len(expected) < len(sources) / 2
    assert sorted(source for source, _ in found) == sorted(expected)
    assert all(len(rules) == 2 for _, rules in found)


@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        ("a N ||| N|N b|x ||| 1 ||| 0-1 1-0", True),
        ("N N ||| N N ||| 1 ||| 0-1 1-0", True),
        ("&lt; ||| b ||| 1 ||| 0-0", True),
        ("a N ||| b ||| 1 ||| 0-0 1-0", False),
        ("a ||| N ||| 1 ||| 0-0", False),
        ("N ||| N N ||| 1 ||| 0-0 0-1", False),
        ("a N ||| b N ||| 1 ||| 0-1 1-0", False),
    ],
)
def test_a_rule_must_link_each_placeholder_to_its_like(rule, kept):
    line = rule.replace("N", "&lt;number&gt;").encode() + b" ||| 1 1 1\n"
    assert bool(list(keeping_placeholders(by_source([line]), [b"&lt;number&gt;"]))) == kept


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("seq 50; exit 3", r"(?s)sh failed with status 3.*log:\n  39\n.*  50$"),
        ("echo 'Exit code: 134'; seq 50; echo >made", r"(?s)ran a program that failed.*Exit code: 1"),
        ("echo all is well; : >made", "(?s)did not make made.*all is well"),
    ],
)
def test_a_failing_tool_gives_its_last_lines_and_leaves_nothing(tmp_path, script, message):
    with pytest.raises(IndicMTError, match=message), scratch(tmp_path) as folder:
        folder.run("tool", ["sh", "-c", script], ["made"])
    assert not folder.path.exists()


def test_kept_logs_quote_no_text(tmp_path):
    with scratch(tmp_path) as folder:
        folder.write("text", ["WARNING: sentence 3", "T: my secret", "my ||| secret ||| 1", str(folder / "file")])
        folder.run("tool", ["sh", "-c", "cat >&2"], [], "text")
        folder.keep_logs(tmp_path)
    assert (tmp_path / "tool.log").read_text().splitlines()[1:] == [
        "WARNING: sentence 3",
        *["(text left out)"] * 2,
        "./file",
    ]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_tool_outlives_us(tmp_path, ending):
    program = """if True:
        import signal, sys, pathlib
        from indicmt.moses.installed.scratch import scratch
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with scratch(pathlib.Path()) as folder:
            folder.run("tool", ["sh", "-c", 'sleep 60 & echo $! $PWD >"$0"; wait', sys.argv[1]], [])
    """
    os.mkfifo(pipe := tmp_path / "pipe")
    with subprocess.Popen([sys.executable, "-c", program, pipe], stderr=subprocess.DEVNULL) as parent:
        pid, folder = pipe.read_text().split()
        grandchild = psutil.Process(int(pid))
        parent.send_signal(ending)

    def lives():
        try:
            return grandchild.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while (lives() or Path(folder).exists()) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not lives()
    assert not Path(folder).exists()
