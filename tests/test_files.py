import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands import contents
from indicmt import files
from indicmt.errors import IndicMTError
from indicmt.files import arriving_lines, read_lines, replacing


@given(st.lists(st.text("aक \x85\u2028")), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_lines_arrive_whole_in_blocks_of_any_size(lines, end, mark):
    data = "".join(f"{mark}{line}{end}" for line in lines).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "BLOCK", 5)
        assert [line for batch in arriving_lines(io.BytesIO(data), "input") for line in batch] == lines


def test_invalid_utf8_is_located_across_blocks(monkeypatch):
    monkeypatch.setattr(files, "BLOCK", 3)
    with pytest.raises(IndicMTError, match="input, line 4: not valid UTF-8"):
        list(arriving_lines(io.BytesIO(b"one\ntwo\nthree\n\xff\n"), "input"))


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(IndicMTError, match=r"Cannot read .*absent"):
        read_lines(tmp_path / "absent")


def test_a_file_is_replaced_only_by_a_block_that_ends_well(tmp_path):
    with replacing(tmp_path / "file") as stream:
        stream.write("old\n")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as stream:
        stream.write("new\n")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"file": b"old\n"}
