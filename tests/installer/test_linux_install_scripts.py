"""The Linux installer's scripts, around a tiny program. installer/check.sh tries the real one."""

import os
import random
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are for Linux")
SCRIPTS = Path(__file__).parents[2] / "installer"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "João's $home"


def run(script, home, more_path=""):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"] + more_path}
    return subprocess.run(["sh", script], env=environment, capture_output=True, text=True)


def installer(tmp_path, version, status=0):
    bundle, file = tmp_path / version, tmp_path / f"{version}.run"
    (bundle / "_internal").mkdir(parents=True)
    (bundle / "_internal" / version).write_bytes(random.Random(0).randbytes(100_000))
    (bundle / "uninstall.sh").write_bytes((SCRIPTS / "uninstall.sh").read_bytes())
    (bundle / "fireroad").write_text(f"#!/bin/sh\necho {version}\nexit {status}\n")
    (bundle / "fireroad").chmod(0o755)
    with file.open("wb") as sink:
        sink.write((SCRIPTS / "install.sh").read_bytes())
        with tarfile.open(fileobj=sink, mode="w:gz") as archive:
            archive.add(bundle, ".")
    return file


def test_an_update_replaces_the_program_and_removal_leaves_the_maps(tmp_path, home):
    folder = home / ".local/opt/fireroad"
    assert run(installer(tmp_path, "old"), home).returncode == 0
    (folder / "mine.gpkg").write_text("roads")
    assert run(installer(tmp_path, "new"), home).returncode == 0
    assert run(home / ".local/bin/fireroad", home).stdout == "new\n"
    assert [x.name for x in (folder / "_internal").iterdir()] == ["new"]
    assert "'s \\\\$home/" in (home / ".local/share/applications/fireroad.desktop").read_text()
    assert run(folder / "uninstall.sh", home).returncode == 0
    assert [x for x in home.rglob("*") if not x.is_dir()] == [folder / "mine.gpkg"]


def test_it_says_when_the_command_is_not_on_the_path(tmp_path, home):
    file = installer(tmp_path, "new")
    assert "not on your PATH" in run(file, home).stdout
    assert "PATH" not in run(file, home, f":{home}/.local/bin").stdout


@pytest.mark.parametrize("fault", ["cut short", "one wrong byte", "does not start"])
def test_a_bad_installer_leaves_the_working_version(tmp_path, home, fault):
    run(installer(tmp_path, "old"), home)
    before, bad = set(home.rglob("*")), installer(tmp_path, "new", int(fault == "does not start"))
    data = bytearray(bad.read_bytes())
    data[50_000] ^= fault == "one wrong byte"
    bad.write_bytes(data[:60_000] if fault == "cut short" else data)
    result = run(bad, home)
    assert result.returncode == 1
    assert ("does not run" if fault == "does not start" else "damaged") in result.stderr
    assert set(home.rglob("*")) == before
    assert run(home / ".local/bin/fireroad", home).stdout == "old\n"


@pytest.mark.parametrize("is_link", [False, True])
def test_another_program_of_the_same_name_is_left_alone(is_link, tmp_path, home):
    command, other = home / ".local/bin/fireroad", tmp_path / "other"
    command.parent.mkdir(parents=True)
    other.write_text("from pip")
    (command.symlink_to if is_link else other.rename)(other if is_link else command)
    result = run(installer(tmp_path, "new"), home)
    assert result.returncode == 0 and "left alone" in result.stdout
    assert run(home / ".local/opt/fireroad/uninstall.sh", home).returncode == 0
    assert (command.read_text(), command.is_symlink()) == ("from pip", is_link)
