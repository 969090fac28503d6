"""How long a Moses model takes to import and to load, the first time and from the cache."""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

from running import INDICMT, Run, run
from table import print_results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ini", type=Path, help="a moses.ini")
    parser.add_argument("--pair", default="en-bho")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    runs: dict[str, list[Run]] = {}
    for repeat in range(args.repeats + 1):  # the first one compiles the kernels, and is not counted
        with tempfile.TemporaryDirectory() as workspace:
            cache = {"INDICMT_MOSES_CACHE": str(Path(workspace, "arrays"))}
            importing = [*INDICMT, "-C", workspace, "moses", "import", args.ini.absolute(), "--pair", args.pair]
            commands = {
                "first import": importing,
                "second import": importing,
                "start of moses decode, cached": [*INDICMT, "moses", "decode", "-f", args.ini, "-v", 0],
            }
            for name, command in commands.items():
                measured = run(command, cache, stdin=DEVNULL)
                runs.setdefault(name, []).extend([measured] if repeat else [])
            size = sum(path.stat().st_size for path in Path(workspace, "arrays").rglob("*.*"))
            manifest = json.loads(Path(workspace, "models", args.pair, "moses", "manifest.json").read_bytes())
    print(f"{json.dumps(manifest['statistics'])}, and {size / 1e6:.0f} MB in the cache\n")
    print_results(
        [
            {
                "command": name,
                "wall s": round(median(each.wall for each in own), 1),
                "CPU s": round(median(each.cpu for each in own), 1),
                "peak MB": round(max(each.megabytes for each in own)),
            }
            for name, own in runs.items()
        ]
    )


if __name__ == "__main__":
    main()
