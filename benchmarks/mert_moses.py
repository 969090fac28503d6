"""Moses's mert-moses.pl, unmodified, with a decoder of choice: rounds, BLEU, and CPU seconds by program.

python benchmarks/mert_moses.py WORK TUNE.INI TUNE.SRC TUNE.REF --test TEST.INI TEST.SRC TEST.REF [OPTION]...

The texts are tokenised and escaped. TEST.INI is the same model, unfiltered or filtered for the test set.
--decoder PATH replaces indicmt-moses, and further options go to mert-moses.pl. Needs Moses in $MOSES.
"""

import argparse
import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import time
from pathlib import Path

from sacrebleu import BLEU

TUNERS = ("mert", "extractor", "kbmira", "pro", "evaluator")


def timed(program: Path, folder: Path, name: str) -> Path:
    """A stand-in for the program, which appends each run's user and system seconds to NAME.times."""
    wrapper, times = folder / name, folder / f"{name}.times"
    times.touch()
    run = f'{{ time {shlex.quote(str(program))} "$@" 2>&3; }} 3>&2 2>>{shlex.quote(str(times))}'
    wrapper.write_text(f"#!/bin/bash\nLC_NUMERIC=C TIMEFORMAT='%U %S'\n{run}\n")
    wrapper.chmod(0o755)
    return wrapper


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bleu(output: str, reference: Path) -> float:
    """On the tokens as they are, as Moses's optimiser scores them."""
    references = reference.read_text(encoding="utf-8").split("\n")[:-1]
    return round(BLEU(tokenize="none", force=True).corpus_score(output.split("\n")[:-1], [references]).score, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    for name in ("work", "ini", "source", "reference"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--test", nargs=3, type=Path, required=True)
    parser.add_argument("--decoder", type=Path, default=shutil.which("indicmt-moses"))
    arguments, options = parser.parse_known_args()
    moses, work, folder = Path(os.environ["MOSES"]), arguments.work, arguments.work / "bin"
    folder.mkdir(parents=True)
    os.environ["INDICMT_MOSES_CACHE"] = str(work / "cache")  # so that the first round reads the text files
    for name in TUNERS:
        timed(moses / "bin" / name, folder, name)
    decoder = timed(arguments.decoder.absolute(), folder, "decoder")

    start = time.perf_counter()
    script = [moses / "scripts/training/mert-moses.pl", arguments.source, arguments.reference, decoder, arguments.ini]
    with (work / "log").open("w") as log:
        subprocess.run([*script, "--mertdir", folder, *options], cwd=work, stdout=log, stderr=log, check=True)
    wall, whole = time.perf_counter() - start, children_seconds()
    seconds = {path.stem: sum(map(float, path.read_text().split())) for path in sorted(folder.glob("*.times"))}

    rounds = len([path for path in (work / "mert-work").iterdir() if re.fullmatch(r"run\d+\.out", path.name)])
    outputs = [(work / f"mert-work/run{number}.out").read_text(encoding="utf-8") for number in range(1, rounds + 1)]
    weights = " ".join((work / "mert-work/moses.ini").read_text().partition("[weight]")[2].split())
    ini, source, reference = arguments.test
    test = [arguments.decoder, "-f", ini, "-i", source, "-weight-overwrite", weights]
    tested = subprocess.run(test, stdout=subprocess.PIPE, check=True).stdout
    (work / "test.out").write_bytes(tested)
    result = {
        "rounds": rounds,
        "tuning BLEU by round": [bleu(output, arguments.reference) for output in outputs],
        "test BLEU": bleu(tested.decode(), reference),
        "CPU seconds": {name: round(value, 1) for name, value in (seconds | {"whole": whole}).items() if value},
        "wall seconds": round(wall),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
