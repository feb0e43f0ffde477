"""Whether a window can be shown here. Qt itself cannot be asked: without a screen it aborts the process."""

import ctypes
import os
import sys

_X11_LIBRARIES = {"libEGL.so.1": "libegl1", "libxcb-cursor.so.0": "libxcb-cursor0"}  # file: Debian package


def has_screen() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def missing_libraries() -> str | None:
    """What to install, if this system lacks one of the libraries that Qt needs and desktops often lack."""
    wanted = _X11_LIBRARIES if sys.platform == "linux" and os.environ.get("DISPLAY") else {}
    missing = " ".join(package for library, package in wanted.items() if not _loads(library))
    return f"Qt needs more system libraries. On Debian: sudo apt install {missing}" if missing else None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
