import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.arrays import owners
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.vocabulary import Vocabulary
from indicmt.errors import IndicMTError
from indicmt.moses import blocks
from indicmt.moses.orientations import parse_type
from indicmt.moses.reordering import read_reordering
from indicmt.moses.tables import read_phrase_table

ONE_ORIENTATION = "z ||| z ||| 1 1 1 1 1 1\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """The rules as (source, target, links), and their scores followed by their reordering scores."""
    folder = tmp_path_factory.mktemp("tables")

    def read(phrases, reorderings=ONE_ORIENTATION, count=1):
        (folder / "phrases").write_text(phrases, encoding="utf-8")
        (folder / "reorderings").write_text(reorderings, encoding="utf-8")
        source, target = Vocabulary(), Vocabulary()
        table = read_phrase_table(folder / "phrases", count, source, target)
        kind = parse_type(None, "msd-bidirectional-fe")
        table = read_reordering(folder / "reorderings", kind, source, target).added_to(table)
        rules = zip(
            source.decode(table.sources.spell(owners(table.first_rule))),
            target.decode(table.targets.spell(table.target)),
            table.alignments.spell(table.alignment).to_lists(),
            strict=True,
        )
        return list(rules), np.hstack([table.scores, table.reorderings[table.reordering]])

    return read


def assert_reads(read, phrases, reorderings, count):
    def fields(text):
        return [[field.split() for field in f"{line} |||".split("|||")[:4]] for line in text.splitlines()]

    orientations = {str(row[:2]): row[2] for row in fields(reorderings)}
    expected = []
    for source, target, scores, points in fields(phrases):
        links = sorted(int(point.split("-")[1]) * LINK_BASE + int(point.split("-")[0]) for point in points)
        values = [*scores, *orientations.get(str([source, target]), [1] * 6)]
        expected.append(((source, target, links), [float(value) for value in values]))
    rules, scores = read(phrases, reorderings, count)
    expected.sort(key=lambda rule: rule[0][0])
    order = sorted(range(len(rules)), key=lambda rule: rules[rule][0])
    assert [rules[rule] for rule in order] == [rule for rule, _ in expected]
    np.testing.assert_allclose(scores[order], np.log([values for _, values in expected]), rtol=1e-6)
    assert scores.dtype == np.float32


phrase = st.lists(st.sampled_from(["a", "घर", "<s>"]), min_size=1, max_size=2).map(" ".join)
pairs = st.lists(st.tuples(phrase, phrase, st.floats(0.01, 3)), min_size=1, max_size=30)


@given(pairs, pairs, st.sampled_from(["", " |||", "|||0-0", " ||| 0-0 ||| 1 1 1 ||| |||"]), st.sampled_from([50, 9999]))
def test_tables_in_any_order_match_a_plain_reader(read, rules, orientations, tail, size):
    phrases = "".join(f"{source} ||| {target} ||| {score}{tail}\n" for source, target, score in rules)
    reorderings = "".join(f"{source} ||| {target} ||| {score} 1 2 3 4 5\n" for source, target, score in orientations)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_BYTES", size)
        assert_reads(read, phrases, reorderings, 1)


def test_real_tables_match_a_plain_reader(read, real_data):
    folder = real_data("moses-reference") / "phrase"
    names = "phrase-table", "reordering-table.wbe-msd-bidirectional-fe"
    assert_reads(read, *((folder / name).read_text(encoding="utf-8") for name in names), 4)


def test_scores_are_floored(read):
    assert read("a ||| b ||| 0 1e-60 1\n", count=3)[1][0, :3].tolist() == [-100, -100, 0]


def test_only_rules_that_moses_uses_are_kept(read):
    assert read(f"||| b ||| 1\n{'a ' * 21}||| b ||| 1\na ||| ||| 1\n")[0] == [(["a"], [], [])]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a ||| b", "expected .* 1 scores"),
        ("a ||| b ||| 1 1", "expected .* 1 scores"),
        ("a ||| b ||| 0,5", "'0,5' should be a number"),
        ("a ||| b ||| -2", "'-2' is negative"),
        ("a ||| b ||| 1 ||| 0:0", "'0:0' should be an alignment point"),
        ("a ||| b ||| 1 ||| 0-1", "an alignment point lies outside"),
        ("a|DET ||| b ||| 1", "'a.DET' should have 1 factor"),
        ("a [X] ||| b [X] ||| 1", "'.X.' is a non-terminal"),
    ],
)
def test_faults_are_located(read, line, message):
    with pytest.raises(IndicMTError, match=f"phrases, line 2: {message}"):
        read(f"a ||| b c ||| 1 ||| 0-1\n{line}\n")


def test_a_fault_in_the_reordering_table_is_located(read):
    with pytest.raises(IndicMTError, match=r"reorderings, line 3: .* 6 scores"):
        read("a ||| b ||| 1\n", ONE_ORIENTATION * 2 + "a ||| b ||| 1 1\n")
