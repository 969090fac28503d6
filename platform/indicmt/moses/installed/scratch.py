"""A folder in which Moses's tools can run, and from which none of them can outlive us.

Its scripts paste paths into shell commands, so everything that they see lies under one plain name.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from indicmt.errors import IndicMTError
from indicmt.moses.installed.programs import Programs

LAST_LINES = 12  # of a failed tool's log
_PLAIN = re.compile(r"[A-Za-z0-9_/.-]+")
# It waits for the end of its input, which comes however we end, then stops its process group and removes the folder.
# It leaves our process tree, since a scheduler kills that whole.
_GUARD = 'exec 3<&0; (trap "" TERM HUP INT; read -r _ <&3; kill -TERM 0; rm -rf "$1" || { sleep 1; rm -rf "$1"; }) &'
# Moses's scripts often carry on, and exit with 0, after a program of theirs has failed.
_FAILURE = re.compile(
    r"^(?:Exit code: \d|ERROR: (?:Execution of|Can't)|terminate called)"
    r"|(?:Segmentation fault|Aborted|Killed|No space left on device)(?: \(core dumped\))?$",
    re.MULTILINE,
)
# How extraction and scoring quote a pair of sentences, and the decoder its input and output.
_QUOTATION = re.compile(r"^(?:[TSEF]: |Translating: |BEST TRANSLATION: |.*\|\|\|).*", re.MULTILINE)


class Scratch:
    def __init__(self, path: Path, group: int) -> None:
        self.path, self._group = path, group

    def __truediv__(self, name: str) -> Path:
        return self.path / name

    def write(self, name: str, lines: Iterable[str]) -> Path:
        (self / name).write_bytes("".join(f"{line}\n" for line in lines).encode())
        return self / name

    def link(self, name: str, original: Path) -> Path:
        (self / name).parent.mkdir(parents=True, exist_ok=True)
        (self / name).symlink_to(original.absolute())
        return self / name

    def run(self, log: str, command: Sequence[object], makes: Sequence[str], text: str | None = None) -> None:
        """Run a tool, which must leave the files that it `makes`. It reads the file `text`, and writes to LOG.log."""
        arguments = list(map(str, command))
        settings = {"PWD": str(self.path), "TMPDIR": str(self.path), "LC_ALL": "C"}
        settings["PATH"] = f"{os.environ.get('PATH', os.defpath)}{os.pathsep}{self / 'path'}"
        inherited = {name: value for name, value in os.environ.items() if name != "SCRIPTS_ROOTDIR"}
        with ExitStack() as files:
            sink = files.enter_context((self / f"{log}.log").open("ab", buffering=0))
            sink.write(f"$ {subprocess.list2cmdline(arguments)}\n".encode())
            status = subprocess.run(
                arguments,
                stdin=files.enter_context((self / text).open("rb")) if text else subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if text else sink,  # what it makes of text is text
                stderr=sink,
                cwd=self.path,
                env=inherited | settings,
                process_group=self._group,
                check=False,
            ).returncode
        tool = Path(arguments[0]).name
        if status:
            raise self.failure(log, f"{tool} failed with {'status' if status > 0 else 'signal'} {abs(status)}")
        if sign := _FAILURE.search(self._log(log)):
            raise self.failure(log, f"{tool} ran a program that failed", sign.end())
        for name in makes:
            if not ((self / name).is_file() and (self / name).stat().st_size):
                raise self.failure(log, f"{tool} did not make {name}")

    def failure(self, log: str, what: str, end: int | None = None) -> IndicMTError:
        lines = [line[-300:] for line in self._log(log)[:end].splitlines() if line.strip()]
        return IndicMTError("\n  ".join([f"Moses's {what}. The last lines of its log:", *lines[-LAST_LINES:]]))

    def keep_logs(self, folder: Path) -> None:
        """Copy them, without any text that they quote."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in self.path.glob("*.log"):
            text = _QUOTATION.sub("(text left out)", self._log(path.stem)).replace(str(self.path), ".")
            (folder / path.name).write_bytes(text.encode())

    def _log(self, name: str) -> str:
        return (self / f"{name}.log").read_bytes().decode(errors="replace")


@contextmanager
def scratch(home: Path) -> Iterator[Scratch]:
    """With the binaries of the Moses in `home` under bin/."""
    usual = os.path.realpath(tempfile.gettempdir())
    path = Path(tempfile.mkdtemp(prefix="indicmt-moses-", dir=usual if _PLAIN.fullmatch(usual) else "/tmp")).resolve()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    guard = subprocess.Popen(["/bin/sh", "-c", _GUARD, "sh", path], process_group=0, **pipes)  # type: ignore[call-overload]
    try:
        folder = Scratch(path, guard.pid)
        folder.link("bin", home / "bin")
        yield folder
    finally:
        guard.communicate()


@contextmanager
def training_scratch(programs: Programs) -> Iterator[Scratch]:
    """With scripts/ and mgiza/ too. The scripts are copied, since they follow links to find each other."""
    with scratch(programs.home) as folder:
        for name in ("training", "generic"):
            (folder / f"scripts/{name}").mkdir(parents=True)
            for script in filter(Path.is_file, (programs.home / "scripts" / name).iterdir()):
                shutil.copy(script, folder / f"scripts/{name}")
        folder.link("mgiza", programs.mgiza)
        folder.link("path/python", Path(sys.executable))  # for merge_alignment.py, where there is only python3
        yield folder
