import gzip

import pytest

from indicmt.errors import IndicMTError
from indicmt.moses.alignments import read_alignments

TEXT = ["a b c", "d e"], ["x y", "z w"]
LINKS = [[(0, 1), (1, 1), (2, 0)], [(0, 0)]]
GIZA = (
    "# Sentence pair (1) source length 3 target length 2 alignment score : 1e-3\nx y \n"
    "NULL ({ }) a ({ 2 }) b ({ }) c ({ 1 }) \n"
    "# Sentence pair (2) source length 2 target length 2 alignment score : 1e-3\nz w \n"
    "NULL ({ 2 }) d ({ 1 }) e ({ }) \n"
)
GIZA_BACK = (
    "# Sentence pair (2) source length 2 target length 2 alignment score : 1e-3\nd e \n"
    "NULL ({ 2 }) z ({ 1 }) w ({ }) \n"
    "# Sentence pair (1) source length 2 target length 3 alignment score : 1e-3\na b c \n"
    "NULL ({ }) x ({ 3 }) y ({ 1 2 }) \n"
)


@pytest.fixture
def read(tmp_path):
    def links_of(*contents, text=TEXT):
        """Those of each reading that has the source first."""
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        readings = [[pair for _, pair in sorted(each.items())] for each in read_alignments(paths, text, "the corpus")]
        return [[sorted(pair.links) for pair in pairs] for pairs in readings if pairs[0].source[0] == "a"]

    return links_of


@pytest.mark.parametrize(
    "files",
    [
        ["0-1 1-1 2-0\n0-0\n"],
        ["1-0 1-1 0-2\n0-0\n"],
        ["\ufeff2-0\t0-1  1-1 \r\n0-0\r\n\r\n"],
        [gzip.compress(b"0-1 1-1 2-0\n0-0")],
        ["0-1 2-0\n0-0\n", "0-1 1-1 2-0\n0-0\n"],
        ["1-0 1-1 0-2\n0-0\n", "0-1 2-0\n0-0\n"],
        [GIZA, GIZA_BACK],
        [gzip.compress(GIZA_BACK.encode()), GIZA.replace("\n", "\r\n")],
    ],
)
def test_every_form_gives_the_same_links(read, files):
    assert read(*files) == [LINKS]


def test_links_that_fit_both_ways_give_both_readings(read):
    assert read("0-1\n\n") == [[[(0, 1)], []], [[(1, 0)], []]]


def test_a_line_whose_tokens_are_in_doubt_is_left_out(read):
    assert read("0-1 2-0\n0-0\n", text=(["a b c", "d\N{NO-BREAK SPACE}e"], TEXT[1])) == [[[(0, 1), (2, 0)]]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["0-0\n"], "has 1 lines, but the corpus has 2"),
        (["0-0\n0-0\n0-0\n"], "has 3 lines, but the corpus has 2"),
        (["0-0\n0-0 2-1\n"], "file0, line 2: the link 2-1 lies outside .* 2 and 2 .* --aligned-text"),
        (["1-1 3-2\n2-2\n"], "Count positions from 0"),
        (["0-0\n0?1\n"], "line 2: '0\\?1' is not a link"),
        (["\n\n"], "is empty"),
        (["0-0\r0-0\r"], "lone CR"),
        ([gzip.compress(b"0-0\n0-0\n")[:-6]], "cut short"),
        (["0-0 0-1 1-0\n\n", "0-0\n\n"], "not the two directions"),
        ([GIZA, "0-0\n0-0\n"], "file1 does not begin with"),
        ([GIZA], "one direction of GIZA's"),
        ([GIZA[:-12], GIZA_BACK], "file0, line 6: "),
        ([GIZA.replace("({ 2 })", "({ 3 })", 1), GIZA_BACK], "line 3: the links should name each of the 2 words"),
        ([GIZA * 2, GIZA_BACK], "line 7: pair 1 comes a second time"),
        ([GIZA_BACK, GIZA_BACK], "not the two directions"),
    ],
)
def test_a_wrong_file_is_refused(read, files, message):
    with pytest.raises(IndicMTError, match=message):
        read(*files)
