"""Sentences a second of Moses2 and of our decoder, on one thread, with the model that build.py leaves."""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import mean, median
from subprocess import DEVNULL, PIPE
from typing import TextIO

from running import INDICMT, run, start
from table import print_results

LADDER = (25, 50, 75, 100, 150, 200, 250, 300, 350, 400, 500, 600, 700, 800, 1000, 1250, 1500, 2000, 3000, 5000)


@dataclass(frozen=True)
class Search:
    """A decoder with its model, at one pop limit."""

    name: str
    decoder: tuple[object, ...]
    pop_limit: int

    @property
    def command(self) -> list[object]:
        return [*self.decoder, "-threads", 1, "-search-algorithm", 1, "-cube-pruning-pop-limit", self.pop_limit]


@cache
def model_score(search: Search, text: Path) -> float:
    """The mean score of the best translations. Moses2 lists two for a sentence when asked for one."""
    listing = text.with_name("1-best")
    with text.open("rb") as source:
        run([*search.command, "-n-best-list", listing, 1], stdin=source, stderr=DEVNULL)
    best: dict[bytes, float] = {}
    for entry in listing.read_bytes().splitlines():
        number, *_, score = entry.split(b"|||")
        best.setdefault(number, float(score))
    return mean(best.values())


def sentences_per_second(search: Search, lines: list[str]) -> float:
    """The clock runs from the answer to a first, extra word, which shows that loading is over, to the last line."""
    with start(search.command, stdin=PIPE, stderr=DEVNULL) as process, ThreadPoolExecutor(1) as feeder:
        print("start", file=process.stdin, flush=True)
        process.stdout.readline()
        began = time.perf_counter()
        feeder.submit(_send, process.stdin, lines)
        answered = len(list(islice(process.stdout, len(lines))))
        seconds = time.perf_counter() - began
    if process.returncode or answered < len(lines):
        sys.exit(f"{search.name} translated {answered} of {len(lines)} lines, with status {process.returncode}.")
    return len(lines) / seconds


def _send(pipe: TextIO, lines: list[str]) -> None:
    with pipe:
        pipe.writelines(lines)


def compare(peer: Search, decoder: tuple[object, ...], text: Path, args: argparse.Namespace) -> list[dict]:
    """The peer, ours at its pop limit, and ours at the lowest rung that scores no lower, if there is one."""
    searches = {"peer": peer, "same pop limit": Search("indicmt", decoder, peer.pop_limit)}
    for rung in (Search("indicmt", decoder, pop_limit) for pop_limit in sorted(args.ladder)):
        if model_score(rung, text) >= model_score(peer, text):
            searches["score no lower"] = rung
            break
    else:
        print(f"No pop limit of the ladder scores as well as Moses2 at {peer.pop_limit}.", file=sys.stderr)

    lines = [f"{line.decode()}\n" for line in text.read_bytes().splitlines()]
    speeds: dict[Search, list[float]] = {search: [] for search in searches.values()}
    for _ in range(args.repeats):  # in turns, so that a change in the machine's load falls on all alike
        for search, measured in speeds.items():
            measured.append(sentences_per_second(search, lines))
    return [
        {
            "Moses2's pop limit": peer.pop_limit,
            "decoder": f"{search.name}, {role}",
            "pop limit": search.pop_limit,
            "model score": round(model_score(search, text), 4),
            "sentences/s": round(median(speeds[search]), 1),
            "runs": [round(speed) for speed in speeds[search]],
            "speed-up": round(median(speeds[search]) / median(speeds[peer]), 2),
        }
        for role, search in searches.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder of moses_baseline.py --quick")
    parser.add_argument("--moses", default=os.getenv("MOSES"), required="MOSES" not in os.environ, help="or $MOSES")
    parser.add_argument("--input", default="en-bho-test.in", help="tokenised text, within the folder")
    parser.add_argument("--lines", type=int, help="use only the first lines")
    parser.add_argument("--pop-limits", type=int, nargs="+", default=[400, 1000], help="Moses2's")
    parser.add_argument("--ladder", type=int, nargs="+", default=LADDER, help="ours")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        ini, text = Path(scratch, "arpa.ini"), Path(scratch, "input")
        ini.write_bytes((args.work / "tuned.ini").read_bytes().replace(b"lm.bin", b"lm.arpa"))
        text.write_bytes(b"".join((args.work / args.input).read_bytes().splitlines(keepends=True)[: args.lines]))
        moses2 = (Path(args.moses, "bin", "moses2"), "-f", args.work / "tuned2.ini")
        ours = (*INDICMT, "moses", "decode", "-f", ini)
        peers = [Search("Moses2", moses2, pop_limit) for pop_limit in args.pop_limits]
        print_results([row for peer in peers for row in compare(peer, ours, text, args)])


if __name__ == "__main__":
    main()
