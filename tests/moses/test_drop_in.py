"""`moses decode` on a small random model: its formats, and where Moses is installed, the same run in both."""

import re
import subprocess
import sys
import threading
import tomllib
from itertools import product
from pathlib import Path
from shlex import split

import numpy as np
import pytest

from commands import output_of, refusal_of

SOURCE, TARGET = "abcde,", "PQRSTU"
COMMON = """[input-factors]\n0\n[feature]\nUnknownWordPenalty\nWordPenalty\nPhrasePenalty\nKENLM name=LM path={0}/lm
PhraseDictionaryMemory name=TM num-features=2 path={0}/{1} input-factor=0 output-factor=0
[weight]\nUnknownWordPenalty0= 1\nWordPenalty0= -0.4\nPhrasePenalty0= 0.1\nLM= 0.5\nTM= 0.2 0.3\n[mapping]\n0 T 0\n"""
PHRASE = """[feature]\nDistortion
LexicalReordering name=LR num-features=6 type=wbe-msd-bidirectional-fe input-factor=0 output-factor=0 path={0}/moves
[weight]\nDistortion0= -0.05\nLR= 0.1 0.2 0.1 0.15 0.1 0.2\n[distortion-limit]\n4\n[stack]\n2000\n"""
HIERO = """1 T 1\n[feature]
PhraseDictionaryMemory name=Glue num-features=1 path={0}/glue input-factor=0 output-factor=0
[weight]\nGlue= 0.1\n[search-algorithm]\n3\n[inputtype]\n3\n[non-terminals]\nX\n[max-chart-span]\n20\n1000\n"""
FACTORED = """[feature]\nGeneration name=Tags num-features=1 path={0}/tags input-factor=0 output-factor=1
[weight]\nTags= 0.2\n[mapping]\n0 G 0\n"""
GLUE = """<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0\n[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1 ||| 0
[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1 ||| 0\n"""

PLAIN = "a b c d e\n\nc zork a b\n \te  d\tb 7th \na , b c , d\n<seg id=7> b c a </seg>\n"
OFFERS = """a <n translation="X P">b</n> c d
a b <n translation="Q||Y R" prob="0.1||0.7">c d</n> e
<n english="S" prob="0.5">zork</n> <b>a b</b>c
a b c <n translation="T U" span="0-1"/>
"""
FENCES = """a b <wall/> c d e
a <zone> b c d </zone> e
e <zone> a b <wall /> c </zone> d
<zone> e <zone> d b </zone> a </zone> <wall/> c , a
a b c <zone> d e c b a </zone>
e <zone> <n translation="X">a b</n> c </zone> d
"""
FILES = "-n-best-list list 8 distinct -print-alignment-info-in-n-best -alignment-output-file links"
EITHER = [
    (PLAIN, f"{FILES} -output-unknowns unknown -output-hypo-score"),
    (PLAIN, "--n-best-list - 3 distinct -labeled-n-best-list false -text-type test"),
    (PLAIN, "-mu -unknown-word-prefix @ -n-best-list list 3 distinct -th 2"),
    (PLAIN, "-max-phrase-length 2 -n-best-list list 9 distinct"),
    (PLAIN, "-drop-unknown -dl 0 -n-best-list list 3 distinct"),
    (PLAIN, "-weight-overwrite 'TM= x -0.1 LM= 0.25' -n-best-list list 3 distinct"),
    (PLAIN, "-weight-overwrite 'TM= x -0.12345678 LM= 1e-7' -show-weights"),
    (OFFERS, "-xml-input inclusive -inputtype 0 -n-best-list list 8 distinct"),
    (OFFERS, "-xml-input ignore"),
]
PHRASE_ONLY = [
    (PLAIN, f"{FILES} -t -print-alignment-info -print-id -include-segmentation-in-n-best"),
    (PLAIN, f"{FILES} -sort-word-alignment 1 -du -dl 0 -mu -unknown-word-suffix ! -report-segmentation"),
    (PLAIN, "-n-best-list list 30 -search-algorithm 1 -cbp 5000 -dl 2 -dl 3"),
    (PLAIN, "-mp -n-best-list list 30"),
    (PLAIN, "-mbr -t"),
    (PLAIN, "-report-all-factors"),
    (PLAIN, "-minimum-bayes-risk -mbr-size 20 -mbr-scale 0.1 -n-best-list list 3"),
    (OFFERS.replace(">", "}}").replace("<", "{{"), "-xi inclusive -xb '{{ }}'"),
    (OFFERS, "-xml-input pass-through -dl 0"),
    (OFFERS, f"-xml-input exclusive {FILES}"),
    (OFFERS + 'a <n translation="P">b</n> c\n', "-xml-input constraint -n-best-list list 20"),
    (FENCES, "-xml-input exclusive -n-best-list list 20"),
    (FENCES, "-xml-input ignore -mp -dl 6 -n-best-list list 20"),
]
WITH_FACTORS = [
    (PLAIN, "-output-factors 0 1 -mu -t -print-alignment-info -n-best-list list 3"),
    (PLAIN, "-report-all-factors -du -dl 0"),
    (PLAIN, "-mbr -mbr-scale 0.1 -mbr-size 20"),
    (FENCES, "-xml-input exclusive -n-best-list list 3"),
    ('a <n translation="S">b</n> c\n', "-xml-input constraint -n-best-list list 5"),
]
NUMBER = re.compile(r"(?<![^ \n])(-?[0-9]+\.[0-9]+)(?=\s)")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A folder with phrase.ini, hiero.ini and factored.ini. Scores are random, so that no two translations tie."""
    folder, random = tmp_path_factory.mktemp("models"), np.random.default_rng(0)

    def scores(count):
        return " ".join(f"{score:.4f}" for score in random.uniform(0.02, 1, count))

    rules = []
    for source, length in product([*SOURCE, "a b", "b c", "c d", "b c d", "d e"], (1, 2)):
        target = " ".join(random.choice(list(TARGET), length))
        rules.append((source, target, f"{source.count(' ')}-0" + " 0-1" * (length - 1)))
    gapped = [("a [X][X] d", "[X][X] P Q", "0-2 1-0 2-1"), ("[X][X] b [X][X]", "[X][X] R [X][X]", "0-2 1-1 2-0")]
    unigrams = [f"-{scores(1)}\t{word}\t-{scores(1)}" for word in ["<unk>", "<s>", "</s>", *TARGET]]
    bigrams = [f"-{scores(1)}\t{a} {b}" for a, b in product(["<s>", *TARGET], ["</s>", *TARGET])]
    arpa = [
        "\\data\\",
        "ngram 1=9",
        "ngram 2=49",
        "",
        "\\1-grams:",
        *unigrams,
        "",
        "\\2-grams:",
        *bigrams,
        "",
        "\\end\\",
    ]
    for name, text in {
        "lm": "\n".join([*arpa, ""]),
        "phrases": "".join(f"{f} ||| {e} ||| {scores(2)} ||| {links}\n" for f, e, links in rules),
        "moves": "".join(f"{f} ||| {e} ||| {scores(6)}\n" for f, e, _ in rules),
        "rules": "".join(f"{f} [X] ||| {e} [X] ||| {scores(2)} ||| {links}\n" for f, e, links in rules + gapped),
        "glue": GLUE,
        "tags": "".join(f"{word} {word.lower()} {scores(1)}\n" for word in TARGET),
        "factored.ini": (COMMON + PHRASE + FACTORED).format(folder, "phrases"),
        "phrase.ini": (COMMON + PHRASE).format(folder, "phrases"),
        "hiero.ini": (COMMON + HIERO).format(folder, "rules"),
    }.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def decode(models, here):
    return lambda model, flags, text: output_of(
        "moses", "decode", "-f", models / f"{model}.ini", *split(flags), stdin=text
    )


def taken_files(folder):
    texts = [f"{path.name}:\n{path.read_text()}" for path in sorted(folder.iterdir())]
    for path in folder.iterdir():
        path.unlink()
    return "".join(texts)


def assert_same(ours, theirs):
    """Byte for byte, but for the last digits of fractions, which Moses sums in single precision."""
    ours, theirs = NUMBER.split(ours), NUMBER.split(theirs)
    assert "#".join(ours[::2]) == "#".join(theirs[::2])
    assert [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], abs=1.5e-3)


@pytest.mark.parametrize(
    ("model", "text", "flags"),
    [("phrase", *case) for case in EITHER + PHRASE_ONLY]
    + [("hiero", *case) for case in EITHER]
    + [("factored", *case) for case in WITH_FACTORS],
    ids=lambda value: "" if "\n" in value else value,
)
def test_moses_prints_the_same(moses, models, decode, here, model, text, flags):
    command = [moses / "bin/moses", "-f", models / f"{model}.ini", *split(flags)]
    theirs = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout + taken_files(here)
    assert_same(decode(model, flags, text) + taken_files(here), theirs)


@pytest.mark.parametrize(
    ("model", "flags", "text", "expected"),
    [
        (
            "phrase",
            "-dl 0 -t -print-alignment-info -mu -print-id",
            "b zork\n\n",
            "0 Q P |0-0| UNKzork |1-1| ||| 0-0 0-1 1-2 \n1 ||| \n",
        ),
        ("phrase", "-dl 0 -du", "b zork 7th\n", "Q P 7th \n"),
        (
            "hiero",
            "-output-hypo-score -alignment-output-file links -output-unknowns unknown",
            "y a b z\n",
            "-200.798 y S z\nlinks:\n0-0 1-1 3-2 4-3 5-4 \nunknown:\nz y \n",
        ),
        (
            "phrase",
            "-n-best-list - 1 -include-segmentation-in-n-best -print-alignment-info-in-n-best",
            "c a b\n",
            "0 ||| P Q S  ||| LM= -3.60585 Distortion0= 0 LR= -1.24085 0 0 -0.818257 0 0"
            " WordPenalty0= -3 PhrasePenalty0= 2 TM= -2.83699 -0.347428 ||| -1.32138"
            " ||| 0=0-1 1-2=2 ||| 0-0 0-1 2-2 \n",
        ),
        (
            "hiero",
            "-n-best-list - 1",
            "b\n",
            "0 ||| Q  |||  LM= -3.978"
            " WordPenalty0= -3.000 PhrasePenalty0= 4.000 TM= -0.981 -0.846 Glue= 1.000 ||| -0.739\n",
        ),
        (
            "hiero",
            "-show-weights -weight-overwrite 'TM= x -1'",
            "",
            "LM= 0.500000\nUnknownWordPenalty0 UNTUNEABLE\nWordPenalty0= -0"
            ".400000\nPhrasePenalty0= 0.100000\nTM= 0.200000 -1.000000\nGlue= 0.100000\n",
        ),
        ("phrase", "-mbr -mbr-scale 0.1", "a b c d e\n", "U P Q S U S U Q \n"),
        (
            "phrase",
            "-xi exclusive",
            '<zone> e <n translation="X||Y" prob="0.1||0.9">a b</n> </zone> <wall/> c\n',
            "Y S U P Q \n",
        ),
        ("phrase", "-xi constraint -mp", 'a <n translation="S">b</n> , c\n', "S U S S P Q \n"),
    ],
)
def test_the_formats_are_those_of_moses(decode, here, model, flags, text, expected):
    assert_same(decode(model, flags, text) + taken_files(here), expected)


def test_a_hierarchical_model_keeps_forced_translations(decode):
    line = 'a <n translation="X Y" prob="0.0001">b c</n> d\n'
    assert "X Y" in decode("hiero", "-xml-input exclusive", line)
    assert "X Y" not in decode("hiero", "-xml-input inclusive", line)


@pytest.mark.parametrize(
    ("model", "line", "message"),
    [
        ("phrase", "a <n> b", "<n> is never closed"),
        ("phrase", "<m> a <n> b </m> </n>", "</m> has no <m>"),
        ("phrase", "<n translation='X'>a</n>", "double quotes"),
        ("phrase", '<n translation="X||">a</n>', "has no words"),
        ("phrase", '<n translation="X||Y" prob="1">a</n>', "one probability for each"),
        ("phrase", '<n translation="X" prob="0,5">a</n>', "one probability for each"),
        ("phrase", 'a <n translation="X" span="0-1"/>', "of the line's words"),
        ("phrase", 'a <n translation="X" span="first"/>', "should number"),
        ("phrase", '<n translation="X">' + "a " * 256 + "</n>", "at most 255"),
        ("phrase", "a <zone></zone>", "of the line's words"),
        ("phrase", '<zone> a b </zone> c <zone span="1-2"/>', "cross"),
        ("phrase", '<n translation="X">a <n translation="Y">b</n></n>', "within another"),
        ("phrase", '<ne translation="@num@" entity="7">a</ne>', "<ne> is not supported"),
        ("hiero", "a <wall/> b", "<wall> is not supported with a hierarchical model"),
    ],
)
def test_bad_markup_is_refused_with_its_line(models, model, line, message):
    refusal = refusal_of("moses", "decode", "-f", models / f"{model}.ini", "-xi", "exclusive", stdin=f"a\n{line}\n")
    assert "Line 2" in refusal and message in refusal


@pytest.mark.parametrize("flag", ["-t", "-mp", "-print-alignment-info", "-xml-input constraint"])
def test_what_a_chart_cannot_do_is_refused(models, flag):
    assert "phrase models only" in refusal_of("moses", "decode", "-f", models / "hiero.ini", *flag.split())


@pytest.fixture
def executable(tmp_path):
    """`indicmt-moses`, as an installer makes it from pyproject.toml."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["indicmt-moses"].split(":")
    path = tmp_path / "indicmt-moses"
    path.write_text(f"#!{sys.executable}\nfrom {module} import {function}\n{function}()\n")
    path.chmod(0o755)
    return path


def test_the_executable_answers_each_line_before_the_next_is_sent(models, executable, decode, here):
    command = [sys.executable, executable, "-f", models / "phrase.ini", "-v", "0", "-n-best-list", "list", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        watchdog = threading.Timer(120, process.kill)  # an answer that waits for more input would hang the test
        watchdog.start()
        try:
            for count, line in enumerate(["a b\n", "\n", "c\n"], 1):
                process.stdin.write(line)
                assert process.stdout.readline() == decode("phrase", "", line)
                assert len((here / "list").read_text().splitlines()) == count
        finally:
            watchdog.cancel()
    assert process.returncode == 0


def test_mert_moses_tunes_with_the_executable(moses, models, executable, decode, here):
    text = "".join(f"{' '.join(words)}\n" for words in np.random.default_rng(0).choice(list(SOURCE), (20, 5)))
    references = decode("phrase", "-weight-overwrite 'Distortion0= 0.5 WordPenalty0= -1'", text)
    (here / "source").write_text(text)
    (here / "reference").write_text(references)
    script = [moses / "scripts/training/mert-moses.pl", "source", "reference", executable, models / "phrase.ini"]
    options = ["--mertdir", moses / "bin", "--predictable-seeds", "--maximum-iterations=2", "--random-restarts=2"]
    subprocess.run([*script, *options, "--decoder-flags", "-v 0 -stack 20"], capture_output=True, check=True)

    def right(output):
        return sum(map(str.__eq__, output.splitlines(), references.splitlines()))

    tuned = output_of("moses", "decode", "-f", "mert-work/moses.ini", stdin=text)
    assert right(tuned) > right(decode("phrase", "", text))
