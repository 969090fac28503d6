"""`build-all`, `status` and `clean`, on the sample's text given as a corpus, with real workers."""

import json
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import indicmt
from commands import contents, invoke, output_of, refusal_of
from indicmt.corpus.locate import SAMPLE
from indicmt.engine.storage import save_arrays
from indicmt.errors import explain
from indicmt.pipeline.sharing import Tenancy
from indicmt.pipeline.workspace import Workspace
from toy_language import PHRASE_FLAGS, QUICK, model_files

THREE = ["--languages", "en,hi,ta"]
BUILD_ALL = ["build-all", "--corpus", "data", "--jobs", "2", *PHRASE_FLAGS]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("matrix")
    shutil.copytree(SAMPLE, root / "data")
    return root, indicmt.build_all(
        root / "data", languages="en,hi,ta", system="phrase", settings=QUICK, jobs=2, workspace=root
    )


@pytest.fixture
def matrix(built, here):
    """The current folder, as a copy of a workspace with six models."""
    shutil.copytree(built[0], here, dirs_exist_ok=True)
    return here


@pytest.fixture
def data(here):
    return shutil.copytree(SAMPLE, here / "data")


def planned(*arguments):
    return json.loads(output_of(*BUILD_ALL, "--dry-run", "--json", *arguments))


def states():
    return {model["pair"]: model for model in json.loads(output_of("status", "--json"))["models"]}


def command(*arguments):
    words = [sys.executable, "-m", "indicmt", *arguments]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_shared_stages_run_once(built):
    root, result = built
    kinds = Counter(stage.rpartition(" ")[0] for stage in result.stages)
    assert len(result.models) == kinds["tuning"] == 6 and not result.failed
    assert kinds["text"] == kinds["language model"] == kinds["alignment"] == 3
    assert not list(root.glob(".indicmt/cache/rules-*"))


def test_a_model_is_the_one_that_build_makes(built, data):
    alone = indicmt.build("ta-en", data, system="phrase", settings=QUICK)
    assert model_files(alone) == model_files(built[1].models["ta-en"])
    assert alone.scores == built[1].models["ta-en"].scores


def test_pairs_share_a_language_model_on_disk(built):
    (one,), (other,) = (built[1].models[pair].model.glob("data-*/lm/lm.slots.npy") for pair in ("en-hi", "ta-hi"))
    assert one.samefile(other)


def test_again_nothing_runs_and_a_new_language_costs_only_its_own_work(matrix):
    before = contents(matrix)
    assert "Built 0 pairs" in output_of(*BUILD_ALL, *THREE)
    assert "Built 0 pairs" in output_of("build-all", "--system=phrase")  # with the data and settings of last time
    more = planned()
    assert len(more["planned"]) == 6 and all("bho" in stage for stage in more["stages"])
    assert contents(matrix) == before


@pytest.mark.parametrize(
    ("arguments", "pairs"),
    [
        (["--pairs", "en-*,*-ta", *THREE], ["en-hi", "en-ta", "hi-ta"]),
        (["--pairs", "HIN-t?", "--pairs", "bho_Deva-eng"], ["bho-en", "hi-ta"]),
        (["--languages", "Hindi, eng"], ["en-hi", "hi-en"]),
    ],
)
def test_pairs_and_languages_narrow_the_plan(data, arguments, pairs):
    assert planned(*arguments)["planned"] == pairs
    assert [path.name for path in Path().iterdir()] == ["data"]


def test_a_pattern_takes_whole_codes(data):
    for path in data.glob("*.hi"):
        shutil.copy(path, path.with_suffix(".ur-Deva"))
    assert planned("--pairs", "ur-Deva-*", "--languages", "en,ur-Deva")["planned"] == ["ur-Deva-en"]
    assert "matches no pair" in refusal_of(*BUILD_ALL, "--pairs", "ur-*")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--pairs", "en-*,mr-*"], "'mr-*' matches no pair"),
        (["--languages", "en,mr"], "no data in mr"),
        (["--languages", "en"], "leaves no pair"),
        (["--languages", "en,hindy"], "Did you mean"),
        (["--set", "lm.ordr=3"], "order"),
    ],
)
def test_a_mistake_in_the_request_is_one_message(data, arguments, message):
    assert message in refusal_of(*BUILD_ALL, *arguments)


def test_failures_are_listed_and_stop_no_other_pair(data):
    (data / "tune.ta").unlink()
    lines = (data / "train.bho").read_bytes().split(b"\n")[:-1]
    (data / "train.bho").write_bytes(b"\n" * (len(lines) - 1) + lines[-1] + b"\n")
    (data / "train.hi").write_bytes(b"\n" + (data / "train.hi").read_bytes().split(b"\n", 1)[1])
    result = invoke(*BUILD_ALL, "--pairs", "en-*")
    assert result.exit_code == 1 and "Built 1 pair " in result.stdout
    assert "en-ta: There is no" in result.stderr and "tune.ta" in result.stderr
    assert f"empty: {len(lines) - 1}" in result.stderr and "pairs: hi 1." in result.stderr
    found = states()
    assert {pair: model["state"] for pair, model in found.items()} == {
        "en-bho": "failed",
        "en-hi": "built",
        "en-ta": "failed",
    }
    assert "too small" in found["en-bho"]["reason"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_the_same_command_continues_after_an_interruption(built, data, stop):
    with command(*BUILD_ALL, *THREE, "--jobs", "1") as process:
        assert process.stderr.readline().startswith("[1/6]")
        process.send_signal(getattr(signal, stop))
        assert "Traceback" not in process.communicate(timeout=60)[1]  # which also waits for the workers to go
    assert process.returncode != 0
    assert {model["state"] for model in states().values()} == {"built", "unfinished"}
    result = indicmt.build_all(data, languages="en,hi,ta", system="phrase", settings=QUICK)
    assert 0 < len(result.planned) < 6
    assert all(model_files(model) == model_files(built[1].models[pair]) for pair, model in result.models.items())
    assert not list(Path(".indicmt/cache").glob(".*"))


def test_two_commands_share_a_workspace(built, data):
    with command(*BUILD_ALL, *THREE) as one, command(*BUILD_ALL, *THREE) as other:
        assert [process.communicate(timeout=300) and process.returncode for process in (one, other)] == [0, 0]
    for pair, model in built[1].models.items():
        (folder,) = Path("models", pair, "phrase").glob("data-*")
        assert contents(folder) == model_files(model)


def test_status_tells_stale_from_built_and_damaged(matrix):
    with (matrix / "data" / "test.ta").open("r+b") as stream:
        stream.seek(-1, 2)
        stream.write(b"!\n")
    next(matrix.glob("models/en-hi/phrase/data-*/lm/*.npy")).unlink()
    (matrix / "pairs").mkdir()
    (matrix / "pairs" / "hi-en.yaml").write_text("settings: {lm: {order: 3}}")
    found = states()
    assert found["en-hi"]["state"] == "damaged"
    assert (found["hi-en"]["state"], found["hi-en"]["reason"]) == ("stale", "The settings have changed.")
    assert (found["ta-hi"]["state"], found["ta-hi"]["reason"]) == ("stale", "The data has changed.")
    assert "5 stale" in output_of("status")


def test_clean_frees_the_cache_and_nothing_else(matrix):
    kept = {name: data for name, data in contents(matrix).items() if not name.startswith(".indicmt/cache")}
    cache = json.loads(output_of("status", "--json"))["bytes"]["cache"]
    with Tenancy(Workspace(matrix)):
        assert "A build is running" in refusal_of("clean")
    assert json.loads(output_of("clean", "--json"))["freed"] == cache > 0
    assert contents(matrix) == kept
    assert {model["state"] for model in states().values()} == {"built"} and not planned(*THREE)["stages"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named(tmp_path):
    (tmp_path / "table.npy").symlink_to("/dev/full")
    with pytest.raises(OSError) as raised:
        save_arrays(tmp_path, "table", np.zeros(100_000))
    assert "No space left" in explain(raised.value) and "indicmt clean" in explain(raised.value)


def test_gaps_in_the_data_are_named(data):
    lines = (data / "test.ta").read_bytes().split(b"\n")
    (data / "test.ta").write_bytes(b"\n".join([b"", b"", *lines[2:]]))
    result = invoke(*BUILD_ALL, "--pairs", "en-hi,en-ta")
    assert result.exit_code == 0 and "en-ta: 2 of 30 test lines are empty" in result.stderr.replace("  ", " ")
    assert indicmt.report().data["test_sets"] == [["en-hi"], ["en-ta"]]

    shutil.copy(data / "train.hi", data / "train.xyz")
    (data / "test.ta").unlink()
    (data / "test.bho").unlink()
    result = invoke(*BUILD_ALL, "--dry-run", "--json")
    assert "train.xyz" in result.stderr and "test.ta" in json.loads(result.stdout)["failed"]["ta-bho"]
