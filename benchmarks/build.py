"""Time and memory of a whole build (train, tune, test), beside Moses's quick or hierarchical recipe in the same run."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from running import INDICMT, Run, run
from table import print_results


def build(system: str, *arguments: object) -> Run:
    """In a new workspace, and so from an empty stage cache."""
    with tempfile.TemporaryDirectory() as workspace:
        return run([*INDICMT, "-C", workspace, "build", "--system", system, "--jobs", 2, "--json", *arguments])


def row(system: str, measured: Run, scores: dict[str, float], reference: Run) -> dict[str, object]:
    return {
        "system": system,
        "wall s": round(measured.wall, 1),
        "CPU s": round(measured.cpu, 1),
        "peak MB": round(measured.megabytes),
        "speed-up": round(reference.wall / measured.wall, 2),
        **scores,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with train.*, tune.* and test.*")
    parser.add_argument("--baseline", type=Path, required=True, help="the script moses_baseline.py")
    parser.add_argument("--work", type=Path, required=True, help="a new folder for Moses, which is kept for decode.py")
    parser.add_argument("--languages", nargs=2, default=["en", "bho"], metavar="LANG")
    parser.add_argument("--system", default="phrase", help="ours; hiero meets Moses's hierarchical recipe")
    parser.add_argument("--repeats", type=int, default=3, help="of our build")
    args = parser.parse_args()

    system, recipe = args.system, "hiero" if args.system == "hiero" else "quick"
    build(system, "--pair", "en-bho")  # the sample, which compiles the kernels
    moses = run([sys.executable, args.baseline, args.corpus, *args.languages, args.work, f"--{recipe}"])
    rows = [row(f"Moses, {recipe}", moses, json.loads(moses.output)[f"{args.corpus.absolute().name}-test"], moses)]
    for repeat in range(1, args.repeats + 1):
        ours = build(system, "--pair", "-".join(args.languages), "--corpus", args.corpus)
        rows.append(row(f"indicmt, run {repeat}", ours, json.loads(ours.output)["scores"], moses))
    print_results(rows)


if __name__ == "__main__":
    main()
