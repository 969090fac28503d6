"""Starting the Ray driver, in an environment in which Ray contacts nothing but the cluster.

By default Ray aims a socket at a public DNS server to learn its own address, and asks cloud metadata services what it
runs on. These settings lean on its internals: try any change in a network namespace that has only loopback.
"""

import os
import re
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from indicmt.errors import IndicMTError
from indicmt.fingerprint import kernel_cache
from indicmt.pipeline.schedulers.graph import ATTEMPTS
from indicmt.pipeline.schedulers.ray_messages import LOCAL

CONNECT_SECONDS = 5
SHUTDOWN_SECONDS = 10

_ADDRESS = re.compile(r"(?:(?P<name>[\w.-]+)|\[(?P<ipv6>[\da-fA-F:]+)\]):(?P<port>\d{1,5})", re.ASCII)
_ALWAYS = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system: a new node takes the loopback address, unprobed
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # else `uv run` uploads the current folder
    "RAY_task_oom_retries": str(ATTEMPTS - 1),  # else without end
}
_ONE_TRY = {"RAY_gcs_server_port_wait_time_s": "1", "RAY_py_gcs_connect_timeout_s": str(CONNECT_SECONDS)}


class Driver(NamedTuple):
    orders: IO[bytes]
    reports: IO[bytes]
    scratch: Path


@contextmanager
def launch_driver(address: str) -> Iterator[Driver]:
    """Run `ray_driver.py` for the length of the block. It and a local Ray are gone afterwards."""
    if address != LOCAL:
        _check_reachable(address)
    short = None if sys.platform == "win32" else "/tmp"  # Ray's socket paths must stay under about 100 bytes
    with tempfile.TemporaryDirectory(prefix="indicmt-", dir=short, ignore_cleanup_errors=True) as scratch:
        environment = private_environment(Path(scratch)) if address == LOCAL else _ONE_TRY | os.environ | _ALWAYS
        process = subprocess.Popen(
            [sys.executable, "-m", "indicmt.pipeline.schedulers.ray_driver"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("INDICMT_RAY_LOG") == "1" else subprocess.DEVNULL,
            cwd=scratch,  # Ray puts this folder on the workers' import path
            env=environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is the command's to handle
        )
        assert process.stdin and process.stdout
        try:
            yield Driver(process.stdin, process.stdout, Path(scratch))
        finally:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SHUTDOWN_SECONDS)
            process.kill()
            process.wait()


def private_environment(home: Path) -> dict[str, str]:
    """For a process that starts Ray nodes on loopback. `home` is an empty folder, which gets all that they write."""
    (home / "ray_bootstrap_config.yaml").write_text("{}")  # without one, Ray asks the metadata services
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("RAY_")},  # some name servers
        **_ALWAYS,
        "RAY_worker_niceness": "0",  # as joblib's workers; at Ray's 15, any other program stalls them
        "RAY_AUTH_MODE": "token",  # keeps out the machine's other users; Ray makes the token in `home`
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(home)),
        # What the workers would otherwise look for in the new home.
        "INDICMT_KERNEL_CACHE": str(kernel_cache()),
        "PYTHONUSERBASE": site.getuserbase(),
    }


def connection_error(address: str, reason: str) -> IndicMTError:
    reason = " ".join(reason.split()).rstrip(".")
    if address == LOCAL:
        return IndicMTError(f"Cannot start a local Ray: {reason}. Leave out --ray to build on this machine without it.")
    return IndicMTError(
        f"Cannot use the Ray cluster at {address}: {reason}. Give the address that 'ray start --head' printed, "
        "and run the command on one of the cluster's nodes."
    )


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying for many minutes."""
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 1 << 16:
        raise IndicMTError(f"'{address}' is not a Ray address. Give 'local', or the head's HOST:PORT, as in head:6379.")
    try:
        socket.create_connection((parts["name"] or parts["ipv6"], int(parts["port"])), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise connection_error(address, getattr(error, "strerror", None) or str(error)) from None
