import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from indicmt.moses import cache
from indicmt.moses.ini import read_ini
from indicmt.moses.model import read_model


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("INDICMT_MOSES_CACHE", str(tmp_path / "arrays"))
    return tmp_path / "arrays"


def load(ini):
    """Whether the model came from the cache, and the probability of the one name that it translates."""
    scores = read_model(read_ini(ini)).tables[1].scores
    return isinstance(scores.base, np.memmap), round(float(np.exp(scores[0, 0])), 3)


def test_other_weights_and_limits_find_the_same_entry(toy_ini, root):
    assert load(toy_ini()) == (False, 1)
    assert load(toy_ini("LM0= 0.5", "LM0= 0.7")) == (True, 1)
    assert load(toy_ini("path=names", "path=names table-limit=3")) == (True, 1)


def test_a_change_is_seen_though_size_and_time_stay(toy_ini, root):
    load(ini := toy_ini())
    names = ini.with_name("names")
    before = names.stat()
    names.write_bytes(names.read_bytes().replace(b"| 1", b"| 2"))
    os.utime(names, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load(ini) == (False, 2)


def test_a_file_that_changes_while_it_is_read_is_not_kept(toy_ini, root, monkeypatch):
    def read_late(config, files, read=cache.read_contents):
        files["Names"].write_bytes(b"a ||| b ||| 2\n")
        return read(config, files)

    with monkeypatch.context() as patch:
        patch.setattr(cache, "read_contents", read_late)
        load(toy_ini())
    assert load(toy_ini()) == (False, 1)


@pytest.mark.parametrize("name", ["phrases1.scores.npy", "words.json", "checksums.json"])
@pytest.mark.parametrize("damage", [os.remove, lambda path: path.write_bytes(path.read_bytes()[:-1] + b"?")])
def test_a_damaged_entry_is_made_again(toy_ini, root, name, damage):
    load(ini := toy_ini())
    damage(next(root.glob(f"*/{name}")))
    assert [load(ini), load(ini)] == [(False, 1), (True, 1)]


def test_a_cache_that_cannot_be_written_costs_only_time(toy_ini, root):
    root.touch()
    assert [load(toy_ini()), load(toy_ini())] == [(False, 1)] * 2


def test_readers_that_race_leave_one_whole_entry(toy_ini, root):
    with ThreadPoolExecutor(4) as pool:
        assert {value for _, value in pool.map(load, [toy_ini()] * 4)} == {1}
    assert len(list(root.iterdir())) == 1
    assert load(toy_ini()) == (True, 1)


def test_old_entries_make_room_and_other_files_stay(toy_ini, root, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 1)
    load(toy_ini())
    (root / "notes").mkdir()
    other = toy_ini("type=wbe", "type=phrase")
    assert [load(other), load(other), load(toy_ini())] == [(False, 1), (True, 1), (False, 1)]
    assert (root / "notes").exists()
