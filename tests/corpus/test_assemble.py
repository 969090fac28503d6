from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.corpus.assemble import assemble, sentences
from indicmt.corpus.catalogue import Corpus, Entry, File
from indicmt.errors import IndicMTError

SUM = "a" * 64


def read(path, **layout):
    return sentences(File("text", SUM, "en", "training", **layout), path, "text")


@pytest.mark.parametrize(
    ("text", "layout", "expected"),
    [
        ("a b\n\nc\u2028d", {}, ["a b", "", "c\u2028d"]),
        ('a\t"x\tnote\n\nb\t\n', {"column": 2}, ['"x', "", ""]),
        ("\na N\nb\tV\n \n\nc N", {"layout": "vertical"}, ["a b", "c"]),
        ("a_b: x y_z w\n\nc:\nd: v", {"layout": "dictionary", "column": 1}, ["a b", "a b", "d"]),
        ("a_b: x y_z w\n\nc:\nd: v", {"layout": "dictionary", "column": 2}, ["x", "y z", "v"]),
    ],
)
@pytest.mark.parametrize("windows", [False, True])
def test_layouts(tmp_path, text, layout, expected, windows):
    data = ("\ufeff" + text.replace("\n", "\r\n") if windows else text).encode()
    (tmp_path / "plain").write_bytes(data)
    with ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("inner.txt", data)
    assert read(tmp_path / "plain", **layout) == read(tmp_path / "zip", member="inner.txt", **layout) == expected


@pytest.mark.parametrize(
    ("data", "layout", "message"),
    [
        (b"a\tb\nc,d\n", {"column": 2}, "line 2: there is no column 2"),
        (b"a\n", {"member": "a.txt"}, "no ZIP archive that holds a.txt"),
        (b"a\tb\rc\td\r", {"column": 2}, "lone CR"),
        (b"", {}, "is empty"),
        (b"a\n\xff\n", {}, "line 2: not valid UTF-8"),
    ],
)
def test_a_file_that_belies_its_layout_is_refused(tmp_path, data, layout, message):
    (tmp_path / "text").write_bytes(data)
    with pytest.raises(IndicMTError, match=message):
        read(tmp_path / "text", **layout)


@given(total=st.integers(1, 60), wanted=st.integers(1, 70))
def test_thinning_the_tuning_text_loses_and_repeats_no_line(tmp_path_factory, total, wanted):
    path = tmp_path_factory.getbasetemp() / "numbers"
    path.write_text("".join(f"{number}\n" for number in range(total)))
    files = tuple(File("text", SUM, language, "tuning") for language in ("en", "hi"))
    corpus = Corpus("Numbers.", "CC0", False, "Nobody.", "http://127.0.0.1", files)
    sets = assemble(Entry("", {"numbers": corpus}, tune_lines=wanted), {SUM: path})
    assert len(sets["tune"]["en"]) == min(total, wanted)
    assert all(sides["en"] == sides["hi"] for sides in sets.values())
    assert sorted(int(line) for sides in sets.values() for line in sides["en"]) == list(range(total))
