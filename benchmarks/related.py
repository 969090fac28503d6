"""What other languages are worth: pivoting against a direct system, and borrowing against none."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from quality import score
from running import INDICMT, run
from table import print_results

Variant = tuple[str, list[object]]  # a name, and the options of its build


def pivoting(args: argparse.Namespace, workspace: Path) -> Iterator[Variant]:
    """On a multiway corpus, whose legs are either all its lines or, so that they share no sentence, half each."""
    source, target = args.languages
    whole = ["--corpus", args.corpus]
    halves = ["--tune", args.corpus / "tune", "--test", args.corpus / "test"]
    for parity, language in enumerate((source, target)):
        (leg := workspace / language).mkdir()
        halves += ["--corpus", leg]
        for code in (language, args.via):
            for stem, rows in {"train": slice(parity, None, 2), "tune": slice(None), "test": slice(None)}.items():
                lines = (args.corpus / f"{stem}.{code}").read_bytes().splitlines(keepends=True)
                (leg / f"{stem}.{code}").write_bytes(b"".join(lines[rows]))
    via = [f"--set=pivot.via={args.via}", "--set=pivot.direct=false"]
    yield "direct", whole
    for data, options in {"whole": whole, "halves": halves}.items():
        for method in ("triangulate", "chain"):
            yield f"{method}-{data}", [*options, *via, f"--set=pivot.method={method}"]
    size = (args.corpus / f"train.{source}").read_bytes().count(b"\n")
    yield "direct-half", [*whole, f"--set=corpus.train_lines={size // 2}"]


def borrowing(args: argparse.Namespace) -> Iterator[Variant]:
    """The related language stands in for the target."""
    (lender, corpus), own = args.borrow, ["--corpus", args.corpus, "--test", args.test[0]]
    yield "direct", own
    for key in ("mono", "target"):
        yield f"borrow-{key}", [*own, "--corpus", corpus, f"--set=borrow.{key}=[{lender}]"]


def measure(args: argparse.Namespace, variant: Variant, workspace: Path) -> dict[str, object]:
    (source, target), (name, options) = args.languages, variant
    indicmt, choice = [*INDICMT, "-C", workspace], ["--pair", f"{source}-{target}", "--name", name, "--jobs=1"]
    built = run([*indicmt, "build", *choice, *options, "--system=phrase", "--json"])
    row = {"variant": name, "served": json.loads(built.output)["served"], "build CPU s": round(built.cpu)}
    for prefix in args.test:
        run([*indicmt, "translate", *choice, f"{prefix}.{source}", "-o", output := workspace / "output"])
        scores = score(output, f"{prefix}.{target}", None)
        row |= {f"{prefix.name} {metric}": round(value, 2) for metric, value in scores.items()}
    print(row, file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--languages", nargs=2, required=True, metavar="LANG")
    parser.add_argument("--test", type=Path, nargs="+", required=True, metavar="PREFIX")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--via", metavar="LANG", help="measure pivoting through this language")
    way.add_argument("--borrow", nargs=2, metavar=("LANG", "CORPUS"), help="measure borrowing this text")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        variants = pivoting(args, Path(folder)) if args.via else borrowing(args)
        print_results([measure(args, variant, Path(folder)) for variant in variants])


if __name__ == "__main__":
    main()
