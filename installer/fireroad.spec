# PyInstaller's recipe for the bundle. build.py runs it.
import sys
from pathlib import Path

from PyInstaller import isolated
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

sys.path.insert(0, SPECPATH)
from contents import HERE, PYPROJECT, notices, other_modules

PACKAGES = [
    HERE.parent / folder
    for folder in (
        "engine/fireroad",
        "models/fireroad_weights",
        "export/fireroad_export",
        "desktop/fireroad_cli",
        "desktop/fireroad_desktop",
    )
]
UNUSED = ["fireroad_training", "readline", "tkinter", "PySide6.QtNetwork"]
# A graphics driver needs the laptop's own C++ library, which may be newer than the builder's.
SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so")

# Formats and commands are imported by name, so every module of ours is listed.
modules, datas = [], []
for package in PACKAGES:
    for file in package.rglob("*"):
        inside = file.relative_to(package.parent)
        if file.suffix == ".py" and file.stem != "__main__":
            modules.append(".".join(inside.with_suffix("").parts).removesuffix(".__init__"))
        elif file.is_file() and file.suffix not in (".py", ".pyc"):
            datas.append((str(file), str(inside.parent)))


@isolated.decorate
def loaded_by(modules, folders, excluded):
    import importlib
    import sys

    class Barrier:  # so that an undeclared dependency fails the build, and not the laptop
        def find_spec(name, *_):
            if name in excluded:
                raise ModuleNotFoundError(f"{name} is not a dependency in pyproject.toml")

    sys.meta_path.insert(0, Barrier)
    sys.path[:0] = folders
    for module in modules:
        importlib.import_module(module)
    return [x.__spec__.name for x in list(sys.modules.values()) if getattr(x, "__spec__", None)]


# Libraries import lazily, or from compiled code, where PyInstaller cannot see it.
folders, excluded = [str(x.parent) for x in PACKAGES], UNUSED + other_modules()
modules += [x for x in loaded_by(modules, folders, excluded) if x.split(".")[0] not in excluded]
for library in ("rasterio", "fiona", "osmium", "pynmeagps", "serial.urlhandler"):
    modules += collect_submodules(library, lambda name: not {"rio", "fio"} & set(name.split(".")))
datas += collect_data_files("rasterio", includes=["gdal_data", "proj_data"])
datas += collect_data_files("font_roboto")

# For `fireroad --version`. Pip's own record would hold the builder's paths.
version = PYPROJECT["project"]["version"]
record = Path(workpath, "METADATA")
record.write_text(f"Metadata-Version: 2.1\nName: fireroad\nVersion: {version}\n", "utf-8")
datas.append((str(record), f"fireroad-{version}.dist-info"))

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=folders,
    binaries=collect_dynamic_libs("onnxruntime_ep_webgpu"),
    datas=datas,
    hiddenimports=modules,
    hookspath=[str(HERE / "hooks")],
    excludes=excluded,
)
if not any(Path(x[0]).match("qtbase_pt*.qm") for x in analysis.datas):  # QtCore's hook adds it
    sys.exit("Qt's Portuguese translation is missing from the bundle.")
binaries = [x for x in analysis.binaries if not x[0].startswith(SYSTEM_LIBRARIES)]

archive, options = PYZ(analysis.pure), [("X utf8", None, "OPTION")]
consoles = {"fireroad": True} | ({"fireroadw": False} if sys.platform == "win32" else {})
programs = [
    EXE(
        archive,
        analysis.scripts,
        options,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(Path(DISTPATH, "fireroad.ico")) if sys.platform == "win32" else None,
        upx=False,
    )
    for name, console in consoles.items()
]
COLLECT(*programs, binaries, analysis.datas, name="fireroad", upx=False)
Path(DISTPATH, "fireroad", "THIRD-PARTY-NOTICES.txt").write_text(
    notices([Path(source) for _, source, _ in binaries]), "utf-8"
)
