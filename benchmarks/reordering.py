"""BLEU, Kendall's tau and build time of the preorder systems beside `phrase`, from English."""

import argparse
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from quality import score
from running import INDICMT, run
from table import print_results

SYSTEMS = ["phrase", "preorder-generic", "preorder-hindi", "preorder-learned"]


def measure(args: argparse.Namespace, system: str, target: str) -> dict[str, float]:
    """One build from an empty cache, and its BLEU on each test set."""
    with tempfile.TemporaryDirectory() as workspace:
        indicmt, choice = [*INDICMT, "-C", workspace], ["--pair", f"en-{target}", "--system", system]
        built = run([*indicmt, "build", *choice, "--corpus", args.corpus, "--json"])
        result, output = json.loads(built.output), Path(workspace, "output")
        figures = {"test": score(Path(result["test_output"]), args.corpus / f"test.{target}", args.scorer)["bleu"]}
        for prefix in args.test:
            run([*indicmt, "translate", *choice, f"{prefix}.en", "-o", output])
            figures["/".join(prefix.parts[-2:])] = score(output, f"{prefix}.{target}", args.scorer)["bleu"]
    return figures | {"tau": result["statistics"]["rules"]["tau"], "wall s": round(built.wall, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with train.*, tune.* and test.*")
    parser.add_argument("targets", nargs="+", metavar="LANG")
    parser.add_argument("--scorer", type=Path, help="as for quality.py")
    parser.add_argument("--test", type=Path, nargs="+", default=[], metavar="PREFIX", help="further test sets")
    args = parser.parse_args()

    rows, gains = [], defaultdict(list)
    for target in args.targets:
        measured = {system: measure(args, system, target) for system in SYSTEMS}
        for system, figures in measured.items():
            ratios = {name: value / measured["phrase"][name] - 1 for name, value in figures.items()}
            gains[system].append(ratios["test"])
            cells = {name: f"{value} ({ratios[name]:+.0%})" for name, value in figures.items()}
            rows.append({"pair": f"en-{target}", "system": system, **cells})
    print_results(rows)
    print_results([{"system": system, "mean gain on test": f"{mean(gains[system]):+.1%}"} for system in SYSTEMS[1:]])


if __name__ == "__main__":
    main()
