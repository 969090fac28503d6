"""Time, memory and disk of `build-all` on a multiway corpus; then again, and with one more language."""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from running import INDICMT, run
from table import print_results

ELEVEN = "en,hi,ur-Deva,pa,bn,gu,mr,kn,ta,te,ml"
SAMPLING = 0.2  # seconds between two looks at the memory


def resident_megabytes() -> float:
    """Of all this script's descendants together. Shared pages count once for each, so it errs high."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def measure(title: str, workspace: Path, arguments: list[object]) -> dict:
    peak = 0.0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run, [*INDICMT, "-C", workspace, "build-all", "--json", *arguments])
        while not running.done():
            peak = max(peak, resident_megabytes())
            time.sleep(SAMPLING)
    result = json.loads(running.result().output)
    status = json.loads(run([*INDICMT, "-C", workspace, "status", "--json"]).output)
    return {
        "run": title,
        "pairs built": len(result["planned"]),
        "stages": len(result["stages"]),
        "wall s": round(running.result().wall, 1),
        "peak MB": round(peak),
        "largest model MB": round(max(model["bytes"] for model in status["models"]) / 1e6, 1),
        "workspace GB": round(sum(status["bytes"].values()) / 1e9, 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("workspace", type=Path, help="a new folder, which is kept for `indicmt report`")
    parser.add_argument("--languages", default=ELEVEN)
    parser.add_argument("--add", help="a further language of the corpus")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()

    args.workspace.mkdir(parents=True)
    runs = {"first": args.languages, "again": args.languages}
    if args.add:
        runs[f"with {args.add}"] = f"{args.languages},{args.add}"
    shared = ["--corpus", args.corpus, "--system", "phrase", "--jobs", args.jobs, "--languages"]
    print_results([measure(title, args.workspace, [*shared, languages]) for title, languages in runs.items()])


if __name__ == "__main__":
    main()
