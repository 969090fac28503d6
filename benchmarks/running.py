"""Running a command and measuring what it costs. Needs Linux or macOS."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Command = Sequence[object]

INDICMT = (sys.executable, "-m", "indicmt")
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    output: str
    wall: float  # seconds
    cpu: float  # seconds, with those of its children
    megabytes: float  # peak resident memory of its largest process


def start(command: Command, environment: Mapping[str, str] | None = None, **streams) -> subprocess.Popen:
    """A process whose standard output is a pipe of text. The command is shown, so that it can be run by hand."""
    words = list(map(str, command))
    print("+", shlex.join(words), file=sys.stderr)
    variables = {**os.environ, **(environment or {})}
    return subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8", env=variables, **streams)


def run(command: Command, environment: Mapping[str, str] | None = None, **streams) -> Run:
    """Run a command to its end. A failure ends the benchmark."""
    began = time.perf_counter()
    with start(command, environment, **streams) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"That command failed with status {process.returncode}.")
    wall = time.perf_counter() - began
    return Run(output, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES / 1e6)
