"""PyInstaller's recipe. packaging/make-bundle runs it."""

import runpy
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QGuiApplication, QIcon

from sayso_resources import FOLDER

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
PACKAGES = ("sayso", "sayso_desktop", "sayso_resources")
DRAWING = FOLDER / "icons" / "sayso.svg"
# PortAudio and its plug-ins must match the machine's own sound server, and they load the rest of these.
LEFT_TO_THE_SYSTEM = tuple(
    f"lib{name}.so" for name in ("portaudio", "asound", "jack", "stdc++", "gcc_s", "systemd", "dbus-1")
)

application = QGuiApplication(["sayso", "-platform", "offscreen"])
icon = str(Path(workpath) / "sayso.png")  # PyInstaller converts it for Windows and macOS
if not QIcon(str(DRAWING)).pixmap(512, 512).save(icon):
    raise SystemExit(f"{DRAWING} could not be rendered.")

analysis = Analysis(
    [str(HERE / "launch.py")],
    hiddenimports=[module for package in PACKAGES for module in collect_submodules(package)],
    datas=[
        *(file for package in PACKAGES for file in collect_data_files(package, excludes=["**/__pycache__"])),
        *copy_metadata("sayso", recursive=True),
    ],
    excludes=["PIL", "hf_xet", "tkinter"],
    module_collection_mode={"sayso": "py"},  # numba finds a cached kernel by its source file
)
analysis.binaries = [entry for entry in analysis.binaries if not entry[0].startswith(LEFT_TO_THE_SYSTEM)]
notices = Path(workpath) / "notices"
shutil.rmtree(notices, ignore_errors=True)
runpy.run_path(str(HERE / "notices.py"))["gather"](notices, [Path(entry[1]) for entry in analysis.binaries])
analysis.datas += Tree(str(notices), prefix="notices")
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        entitlements_file=str(HERE / "entitlements.plist") if sys.platform == "darwin" else None,
    )


# Windows and macOS tell a program for the terminal from one for the desktop. An app starts its first.
windowed = [] if sys.platform == "linux" else [program("sayso-window", console=False)]
folder = COLLECT(*windowed, program("sayso", console=True), analysis.binaries, analysis.datas, name="sayso")

beside = [ROOT / "LICENSE", ROOT / "docs" / "credits.md"]
if sys.platform == "linux":
    beside += [DRAWING, HERE / "sayso.desktop", HERE / "add-to-menu"]
for file in beside:
    shutil.copy(file, folder.name)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Sayso.app",
        icon=icon,
        version=version("sayso"),
        info_plist={
            "CFBundleExecutable": "sayso-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSMicrophoneUsageDescription": "Sayso listens to check who is speaking. No sound leaves this Mac.",
        },
    )
