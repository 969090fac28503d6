"""Time and memory of `build-all` on a local Ray beside joblib, with the addresses that their sockets had."""

import argparse
import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from running import INDICMT, start
from table import print_results

SCHEDULERS = {"joblib": [], "Ray": ["--ray", "local"]}
SAMPLE_SECONDS = 0.5
CLOSE_LOOK = 20  # samples between two looks at memory and sockets, which are slow with Ray's many processes


def watch(command: psutil.Process) -> dict[str, object]:
    """Sample a process and its descendants until it ends. Its own usage would omit workers that it never waits for."""
    began, cpu, peak, hosts = time.perf_counter(), {}, 0, set()
    own, samples = time.process_time(), 0
    while command.status() != psutil.STATUS_ZOMBIE:
        memory, samples = 0, samples + 1
        for process in [command, *command.children(recursive=True)]:
            with suppress(psutil.Error):
                cpu[process] = sum(process.cpu_times()[:2])
                if samples % CLOSE_LOOK:
                    continue
                memory += process.memory_full_info().pss  # counts shared pages once; Linux only
                hosts |= {end.ip for link in process.net_connections() for end in (link.laddr, link.raddr) if end}
        peak = max(peak, memory)
        time.sleep(SAMPLE_SECONDS)
    return {
        "wall s": round(time.perf_counter() - began, 1),
        "CPU s": round(sum(cpu.values()), 1),
        "this script's CPU s": round(time.process_time() - own, 1),
        "peak MB": round(peak / 1e6),
        "addresses": " ".join(sorted(hosts)) or "none",
    }


def build_all(*arguments: object) -> tuple[dict[str, object], dict[str, object]]:
    """In a new workspace. Returns the measurements, and each model's checksums and scores."""
    with tempfile.TemporaryDirectory() as workspace:
        with start([*INDICMT, "-C", workspace, "build-all", "--system", "phrase", *arguments]) as process:
            measured = watch(psutil.Process(process.pid))
        if process.returncode:
            sys.exit(f"That command failed with status {process.returncode}.")
        paths = sorted(Path(workspace).glob("models/**/manifest.json"))
        manifests = [json.loads(path.read_bytes()) for path in paths]
        return measured, {each["pair"]: (each["files"], each["scores"]) for each in manifests}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with train.*, tune.* and test.* in several languages")
    parser.add_argument("--languages", default="en,hi,mr,ta")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=2, help="of both, in turn")
    args = parser.parse_args()

    build_all("--pairs", "en-bho")  # the sample, which compiles the kernels
    work = ["--corpus", args.corpus.absolute(), "--languages", args.languages, "--jobs", args.jobs]
    rows = []
    for repeat in range(1, args.repeats + 1):
        turns = list(SCHEDULERS.items())[:: -1 if repeat % 2 else 1]  # each goes first in turn
        runs = {name: build_all(*work, *options) for name, options in turns}
        reference, expected = runs["joblib"]
        for name, (measured, models) in runs.items():
            ratios = {
                f"{kind} ratio": round(measured[f"{kind} s"] / reference[f"{kind} s"], 2) for kind in ("wall", "CPU")
            }
            same = {"pairs": len(models), "same models": models == expected}
            rows.append({"scheduler": f"{name}, run {repeat}", **measured, **ratios, **same})
    print_results(rows)


if __name__ == "__main__":
    main()
