"""Paths as people type them, read alike whatever their shell has expanded."""

import glob
import os
from pathlib import Path


def user_path(typed: str | os.PathLike[str]) -> Path:
    """`~` is a home folder, unless a file has that very name or nobody has that home."""
    return Path(typed if os.path.lexists(typed) else os.path.expanduser(typed))  # noqa: PTH111 - Path's raises


def matching_paths(typed: str | os.PathLike[str]) -> list[Path]:
    """The files that `*` and `?` stand for, in order. A name that exists, or matches nothing, is itself."""
    path = user_path(typed)
    pattern = str(path).replace("[", "[[]")  # brackets are more often part of a name than a pattern
    matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207 - may be absolute
    return list(map(Path, matches)) or [path]
