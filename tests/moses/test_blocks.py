import gzip
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.errors import IndicMTError
from indicmt.moses import blocks
from indicmt.moses.blocks import read_blocks


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("blocks") / "file"

    def read(content, fields=1):
        path.write_bytes(content)
        return list(read_blocks(path, fields, has_end_mark=fields == 1))

    return read


def spelt(parts):
    """The fields of each line, by line number."""
    return {
        line: [[block.spell(token) for token in range(bounds[i], bounds[i + 1])] for i in range(len(bounds) - 1)]
        for block in parts
        for line, bounds in zip(block.lines, block.bounds, strict=True)
    }


@given(st.lists(st.lists(st.sampled_from(["a", "क", "\xa0", " ", "\t", "\r", "|", "|||"])).map("".join)))
def test_fields_match_a_plain_split(read, lines):
    expected = {}
    for number, line in enumerate(lines, 1):
        fields = [re.findall(r"[^ \t\r]+", field) for field in [*line.split("|||"), "", ""][:3]]
        if any(fields):
            expected[number] = fields
    assert spelt(read("".join(f"{line}\n" for line in lines).encode(), 3)) == expected


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_packing_and_block_size_change_nothing(read, monkeypatch, pack, size):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    assert spelt(read(pack("\ufeffa |||\r\n\r\nb c".encode()))) == {1: [["a", "|||"]], 3: [["b", "c"]]}


@given(st.lists(st.text("abक", min_size=1, max_size=3), min_size=1))
def test_words_are_numbered_in_order_of_arrival(read, words):
    [block] = read(" ".join(words).encode())
    spellings, numbers = block.words(block.field(0))
    assert spellings == list(dict.fromkeys(words))
    assert [spellings[number] for number in numbers] == words


@given(st.floats(-1e30, 1e30), st.sampled_from(["{!r}", "{:g}", "{:+.3E}", "{:.25f}"]))
def test_decimals_match_python(read, value, layout):
    text = layout.format(value)
    [block] = read(f"{text} .5 5. -inf 1e-999".encode())
    np.testing.assert_allclose(block.decimals(block.field(0)), [float(text), 0.5, 5, -np.inf, 0], 1e-12, 1e-200)


@pytest.mark.parametrize("text", ["0,5", "-", ".", "1e", "e5", "1.2.3", "nan", "inf", "1e999", "१"])
def test_what_is_no_number_is_named(read, text):
    [block] = read(f"1\n\n2 {text}\n3".encode())
    with pytest.raises(IndicMTError, match=re.escape(f"file, line 3: '{text}' should be a number")):
        block.decimals(block.field(0))


def test_invalid_utf8_is_located(read):
    [block] = read(b"a b\na\nc \xe0\xa4\n")
    with pytest.raises(IndicMTError, match=r"line 3: .* UTF-8"):
        block.words(block.field(0))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"a ||| b\n" * 100, compresslevel=0)[:-28], r"line 98: .*cut short"),
        (b"a ||| b ||| 1 ||| 0-0\na ||| c ||| 0.", r"line 2: .*mid-line"),
        (b"a ||| b ||| 0.25e-07\na ||| c ||| 0.25", r"line 2: .*mid-line.*add a line end"),
        (b"mmap lm http://kheafield.com/code format version 5\n\0", "binary KenLM.*ARPA file"),
        (gzip.compress(b"iARPA\n"), "IRSTLM"),
        ("a".encode("utf-16"), "UTF-16"),
        (b"a ||| b ||| 1 ||| |||\ra ||| c ||| 1 ||| |||\r", "lone CR"),
    ],
    ids=["cut gzip", "cut text", "cut score", "kenlm", "irstlm", "utf-16", "cr"],
)
def test_unreadable_files_are_explained(read, content, message):
    with pytest.raises(IndicMTError, match=message):
        read(content, 3)
