"""Which installed packages go into the bundle, and the notices that their licences ask for."""

import re
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).absolute().parent
PYPROJECT = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdparty|.*-license)(?!.*\.pyc?$)", re.I)
PREFACE = """Fireroad {version} contains the works below, unchanged, each under its own terms.

Qt, PySide6 and GEOS are used under the GNU Lesser General Public License. They are separate
files in the folder _internal, which you may replace. Their source is at download.qt.io and
libgeos.org. Libraries that a package brings along are named with it."""


def dependencies() -> dict[str, metadata.Distribution]:
    """Fireroad's own, and theirs in turn, without any extra."""
    found, wanted = {}, list(PYPROJECT["project"]["dependencies"])
    while wanted:
        needed = Requirement(wanted.pop())
        name = canonicalize_name(needed.name)
        if name not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            wanted += found[name].requires or []
    return found


def other_modules() -> list[str]:
    """All else that is installed, such as torch. A library's optional import would pull it in."""
    needed = {*dependencies(), "fireroad", "pyinstaller", "pyinstaller-hooks-contrib"}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners))
        and module not in sys.stdlib_module_names
    ]


def notices(binaries: Sequence[Path]) -> str:
    python = [Path(x, "LICENSE.txt") for x in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    packages = [*dependencies().values(), metadata.distribution("pyinstaller")]
    sections = [
        (
            "Models and their training data",
            _read(HERE.parent / "models/fireroad_weights/README.md"),
        ),
        (f"Python {sys.version.split()[0]}", _read(next(x for x in python if x.is_file()))),
        *sorted((f"{x.name} {x.version}", _terms(x)) for x in packages),
        *_system_libraries(binaries),
        *((file.stem, _read(file)) for file in sorted((HERE / "licenses").iterdir())),
    ]
    preface = PREFACE.format(version=PYPROJECT["project"]["version"])
    return "\n\n".join([preface, *(f"{'=' * 79}\n{x}\n{'=' * 79}\n\n{y}" for x, y in sections)])


def _terms(package: metadata.Distribution) -> str:
    about, files = package.metadata, package.files or []
    said = [about.get("License-Expression") or about.get("License") or ""]
    said += [x for x in about.get_all("Classifier", []) if x.startswith("License")]
    if libraries := [x.name.split("-")[0] for x in files if x.parts[0].endswith(".libs")]:
        said.append(f"With these libraries: {', '.join(libraries)}")
    said += [_read(Path(x.locate())) for x in files if LICENCE_FILE.match(x.name)]
    return "\n\n".join(filter(None, said))


def _system_libraries(binaries: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """On Linux, PyInstaller takes some from the Debian or Ubuntu that builds the bundle."""
    names = [f"*/{x.name}" for x in binaries if x.as_posix().startswith(("/lib", "/usr/lib"))]
    if names:
        owners = subprocess.check_output(["dpkg-query", "--search", *names], text=True)
        for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
            yield package, _read(Path("/usr/share/doc", package, "copyright"))


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace").strip()
