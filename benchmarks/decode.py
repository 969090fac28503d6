"""Sentences a second of Moses2, or of Moses's chart decoder, and of ours, on one thread and with one tuned model."""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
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
    algorithm: int

    @property
    def command(self) -> list[object]:
        return [
            *self.decoder,
            "-threads",
            1,
            "-search-algorithm",
            self.algorithm,
            "-cube-pruning-pop-limit",
            self.pop_limit,
        ]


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


def cpu_seconds(pid: int) -> float:
    """That a running process has used. Needs Linux."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def sentences_per_second(search: Search, lines: list[str], cpu: bool) -> float:
    """The clock runs from the answer to a first, extra word, which shows that loading is over, to the last line."""
    with start(search.command, stdin=PIPE, stderr=DEVNULL) as process, ThreadPoolExecutor(1) as feeder:
        clock = partial(cpu_seconds, process.pid) if cpu else time.perf_counter
        print("start", file=process.stdin, flush=True)
        process.stdout.readline()
        began = clock()
        feeder.submit(_send, process.stdin, lines)
        answered = len(list(islice(process.stdout, len(lines))))
        seconds = clock() - began
    if process.returncode or answered < len(lines):
        sys.exit(f"{search.name} translated {answered} of {len(lines)} lines, with status {process.returncode}.")
    return len(lines) / seconds


def _send(pipe: TextIO, lines: list[str]) -> None:
    pipe.writelines(lines)
    pipe.flush()


def compare(peer: Search, decoder: tuple[object, ...], text: Path, args: argparse.Namespace) -> list[dict]:
    """The peer, ours at its pop limit, and ours at the lowest rung that scores no lower, if there is one."""
    searches = {"peer": peer, "same pop limit": Search("indicmt", decoder, peer.pop_limit, peer.algorithm)}
    for rung in (Search("indicmt", decoder, pop_limit, peer.algorithm) for pop_limit in sorted(args.ladder)):
        if model_score(rung, text) >= model_score(peer, text):
            searches["score no lower"] = rung
            break
    else:
        print(f"No pop limit of the ladder scores as well as {peer.name} at {peer.pop_limit}.", file=sys.stderr)

    lines = [f"{line.decode()}\n" for line in text.read_bytes().splitlines()]
    speeds: dict[Search, list[float]] = {search: [] for search in searches.values()}
    for _ in range(args.repeats):  # in turns, so that a change in the machine's load falls on all alike
        for search, measured in speeds.items():
            measured.append(sentences_per_second(search, lines, args.cpu))
    return [
        {
            "peer's pop limit": peer.pop_limit,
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
    parser.add_argument("work", type=Path, help="the folder of moses_baseline.py --quick or --hiero")
    parser.add_argument("--hiero", metavar="INI", help="a hierarchical model filtered for the input, within the folder")
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, not wall time (Linux)")
    parser.add_argument("--moses", default=os.getenv("MOSES"), required="MOSES" not in os.environ, help="or $MOSES")
    parser.add_argument("--input", default="en-bho-test.in", help="tokenised text, within the folder")
    parser.add_argument("--lines", type=int, help="use only the first lines")
    parser.add_argument("--pop-limits", type=int, nargs="+", default=[400, 1000], help="the peer's")
    parser.add_argument("--ladder", type=int, nargs="+", default=LADDER, help="ours")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        ini, text = Path(scratch, "arpa.ini"), Path(scratch, "input")
        ini.write_bytes((args.work / (args.hiero or "tuned.ini")).read_bytes().replace(b"lm.bin", b"lm.arpa"))
        text.write_bytes(b"".join((args.work / args.input).read_bytes().splitlines(keepends=True)[: args.lines]))
        name, config, algorithm = ("Moses", args.hiero, 3) if args.hiero else ("Moses2", "tuned2.ini", 1)
        moses = (Path(args.moses, "bin", name.lower()), "-f", args.work / config)
        ours = (*INDICMT, "moses", "decode", "-f", ini)
        peers = [Search(name, moses, pop_limit, algorithm) for pop_limit in args.pop_limits]
        print_results([row for peer in peers for row in compare(peer, ours, text, args)])


if __name__ == "__main__":
    main()
