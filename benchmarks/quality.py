"""BLEU and chrF++ of a system in both directions, over several seeds."""

import argparse
import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from running import INDICMT, run
from table import print_results

METRICS = ("bleu", "chrf++")


def scores(args: argparse.Namespace, source: str, target: str, seed: int, workspace: str) -> dict[Path, dict]:
    """Build one model, and score its translation of each test set."""
    indicmt, choice = [*INDICMT, "-C", workspace], ["--pair", f"{source}-{target}", "--system", args.system]
    built = json.loads(run([*indicmt, "build", *choice, "--corpus", args.corpus, "--seed", seed, "--json"]).output)
    output = Path(workspace, "output")
    results = {args.corpus / "test": score(built["test_output"], f"{args.corpus}/test.{target}", args.scorer)}
    for prefix in args.test:
        run([*indicmt, "translate", *choice, f"{prefix}.{source}", "-o", output])
        results[prefix] = score(output, f"{prefix}.{target}", args.scorer)
    return results


def score(output: Path, reference: str, scorer: Path | None) -> dict[str, float]:
    if scorer:
        return json.loads(run([sys.executable, scorer, output, reference]).output)
    printed = run([*INDICMT, "score", output, reference, "--json", *(f"--metric={name}" for name in METRICS)]).output
    return {name: result["value"] for name, result in json.loads(printed)["scores"].items()}


def summary(by_seed: list[dict]) -> dict[str, object]:
    means = {metric: round(mean(result[metric] for result in by_seed), 2) for metric in METRICS}
    return means | {f"{metric} by seed": [result[metric] for result in by_seed] for metric in METRICS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with train.*, tune.* and test.*")
    parser.add_argument(
        "--scorer", type=Path, help="replaces `indicmt score`: a script, HYP REF -> JSON of bleu, chrf++"
    )
    parser.add_argument("--test", type=Path, nargs="+", default=[], metavar="PREFIX", help="further test sets")
    parser.add_argument("--languages", nargs=2, default=["en", "bho"], metavar="LANG")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--system", default="phrase")
    parser.add_argument("--one-way", action="store_true", help="leave out the reverse direction")
    args = parser.parse_args()

    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as workspace:  # one for all, as only tuning depends on the seed
        for source, target in [args.languages] if args.one_way else [args.languages, args.languages[::-1]]:
            for seed in args.seeds:
                for prefix, result in scores(args, source, target, seed, workspace).items():
                    results[f"{source}-{target}", "/".join(prefix.parts[-2:])].append(result)
    print_results([{"pair": pair, "test": test, **summary(by_seed)} for (pair, test), by_seed in results.items()])


if __name__ == "__main__":
    main()
