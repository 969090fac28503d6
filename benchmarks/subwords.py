"""`subword` against `phrase` on three pairs for each two Indic families: scores, and the cost of a cold build."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import mean

from running import INDICMT, run
from table import print_results

# Indo-Aryan (IA) and Dravidian (DR). The pairs were fixed before any was scored.
PAIRS = {
    "IA-IA": ("mr-hi", "hi-pa", "bn-gu"),
    "IA-DR": ("hi-ta", "mr-kn", "bn-te"),
    "DR-IA": ("ml-hi", "te-mr", "ta-bn"),
    "DR-DR": ("ta-ml", "te-kn", "kn-ta"),
}
SYSTEMS = ("phrase", "subword")

Row = dict[str, float]


def build(pair: str, system: str, options: list[object]) -> Row:
    """In a workspace of its own, so that neither system finds a stage cached."""
    with tempfile.TemporaryDirectory() as workspace:
        choice = ["--pair", pair, "--system", system, "--jobs=1", "--json"]
        built = run([*INDICMT, "-C", workspace, "build", *choice, *options])
    scores = json.loads(built.output)["scores"]
    return {"BLEU": scores["bleu"], "chrF++": scores["chrf++"], "CPU s": built.cpu}


def compare(pair: str, args: argparse.Namespace) -> Row:
    data = ["--corpus", args.corpus.resolve(), "--test", args.corpus.resolve() / args.test]
    phrase = build(pair, "phrase", data)
    subword = build(pair, "subword", [*data, *(f"--set={setting}" for setting in args.set)])
    row = {
        f"{system} {measure}": result[measure]
        for measure in phrase
        for system, result in zip(SYSTEMS, (phrase, subword), strict=True)
    }
    row["BLEU gain %"] = 100 * (subword["BLEU"] / phrase["BLEU"] - 1)
    row["chrF++ gain"] = subword["chrF++"] - phrase["chrF++"]
    row["time ratio"] = subword["CPU s"] / phrase["CPU s"]
    print(summary(pair, [row]), file=sys.stderr)
    return row


def summary(title: str, rows: list[Row]) -> dict[str, object]:
    """The mean of each column, so a gain is the mean of the pairs' gains."""
    return {"pairs": title} | {column: round(mean(row[column] for row in rows), 2) for column in rows[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a multiway folder with train.*, tune.* and test.*")
    parser.add_argument("--test", default="test", metavar="STEM", help="the set to score, such as devtest")
    parser.add_argument("--pairs", nargs="+", default=[pair for pairs in PAIRS.values() for pair in pairs])
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of `subword`")
    args = parser.parse_args()

    for system in SYSTEMS:  # on the sample, so that no timed build compiles a kernel
        build("hi-ta", system, [])
    rows = {pair: compare(pair, args) for pair in args.pairs}
    families = {title: pairs for title, pairs in PAIRS.items() if rows.keys() >= set(pairs)}
    groups = {pair: (pair,) for pair in rows} | families | {"all": tuple(rows)}
    print_results([summary(title, [rows[pair] for pair in pairs]) for title, pairs in groups.items()])


if __name__ == "__main__":
    main()
