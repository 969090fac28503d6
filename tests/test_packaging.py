"""What an installation gets: the wheel, built from the sdist as a package index's would be."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = {"platform/indicmt": "indicmt", "pairs": "indicmt/pairs", "configs": "indicmt/configs"}
DESCRIPTION = ("pyproject.toml", "README.md", "LICENSE")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since the list of files that an earlier build left in the checkout would hide an omission."""
    copy = tmp_path_factory.mktemp("source")
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in DESCRIPTION:
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    # With neither --sdist nor --wheel, `build` makes the sdist and then the wheel from that.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", out, source], check=True, cwd=out)
    (path,) = out.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_wheel_holds_every_module_and_data_file_and_nothing_else(source, wheel):
    expected = {
        f"{package}/{path.relative_to(source / folder).as_posix()}"
        for folder, package in PACKAGES.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_wheel_needs_no_compiler(wheel):
    assert wheel.filename.endswith("-py3-none-any.whl")


def test_wheel_declares_the_command_and_carries_the_licences(wheel):
    metadata = {Path(name).name: name for name in wheel.namelist() if ".dist-info/" in name}
    assert "indicmt = indicmt.cli.main:main" in wheel.read(metadata["entry_points.txt"]).decode()
    assert {"LICENSE", "UNICODE-LICENSE.txt"} <= metadata.keys()
