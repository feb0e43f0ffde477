"""Gathers the notices of everything inside a bundle into one folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")


def gather(folder: Path, binaries: list[Path]) -> None:
    """`binaries` are the native libraries that were bundled, by the paths that they were taken from."""
    shutil.copytree(Path(__file__).with_name("licences"), folder)  # Qt's and FFmpeg's wheels lack these
    for package in distributions():
        for file in package.files or ():
            if _NOTICE.search(file.as_posix()) and file.suffix not in _CODE and ".." not in file.parts:
                _copy(Path(file.locate()), folder / package.name / file)
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        _copy(Path(place) / "LICENSE.txt", folder / "Python" / "LICENSE.txt")
    for name in _debian_packages(binaries):
        _copy(Path("/usr/share/doc") / name / "copyright", folder / name / "copyright")
    names = sorted({binary.name for binary in binaries})
    (folder / "native-libraries.txt").write_text("\n".join(names) + "\n", encoding="utf-8")


def _debian_packages(binaries: list[Path]) -> set[str]:
    patterns = [f"*/{binary.resolve().name}" for binary in binaries if not binary.is_relative_to(sys.prefix)]
    if not patterns or not shutil.which("dpkg-query"):
        return set()
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    return set(re.findall(r"^([a-z0-9][\w.+-]+)[:,]", found.stdout, re.MULTILINE))


def _copy(source: Path, target: Path) -> None:
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
