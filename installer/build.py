"""Build the offline installer for this computer's system, into dist/.

python installer/build.py
"""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from contents import HERE, PYPROJECT

DIST = HERE.parent / "dist"
BUNDLE = DIST / "fireroad"
VERSION = PYPROJECT["project"]["version"]
NAME = f"fireroad-{VERSION}-{platform.system()}-{platform.machine()}".lower()
LARGEST_MB = 300


def freeze() -> None:
    words = ["--noconfirm", "--distpath", DIST, "--workpath", DIST / "work", HERE / "fireroad.spec"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *words], check=True)


def build_for_linux() -> Path:
    """A script with the archive after it, since a USB stick keeps neither links nor modes."""
    freeze()
    shutil.copy(HERE / "uninstall.sh", BUNDLE)
    installer = DIST / f"{NAME}.run"
    with installer.open("wb") as file:
        file.write((HERE / "install.sh").read_bytes())
        with tarfile.open(fileobj=file, mode="w:gz", compresslevel=6) as archive:
            archive.add(BUNDLE, ".")
    installer.chmod(0o755)
    return installer


def build_for_windows() -> Path:
    write_icon(DIST / "fireroad.ico")
    freeze()
    words = [f"/DVersion={VERSION}", f"/O{DIST}", f"/F{NAME}", HERE / "windows.iss"]
    subprocess.run(["iscc", *words], check=True)
    return DIST / f"{NAME}.exe"


def write_icon(path: Path) -> None:
    from PIL import ImageQt
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(HERE.parent / "desktop/fireroad_desktop/icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    ImageQt.fromqimage(reader.read()).save(path)


def main() -> None:
    builders = {"linux": build_for_linux, "win32": build_for_windows}
    if sys.platform not in builders:
        sys.exit("There are installers for Linux and Windows only. Use pip on this system.")
    DIST.mkdir(exist_ok=True)
    installer = builders[sys.platform]()
    size_mb = installer.stat().st_size / 1e6
    sys.stdout.write(f"{installer}: {size_mb:.0f} MB\n")
    if size_mb >= LARGEST_MB:
        sys.exit(f"The installer must be under {LARGEST_MB} MB. See what is large in {BUNDLE}.")


if __name__ == "__main__":
    main()
