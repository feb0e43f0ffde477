"""Before a voice may vouch for a Linux login, the caller must be local and the files must be root's."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sayso.errors import SystemFault

_REMOTE_SERVERS = ("sshd", "dropbear", "mosh-server", "in.telnetd", "telnetd", "xrdp", "tailscaled")


def is_remote(caller: int, root: Path = Path("/")) -> bool:
    """Whether a process belongs to a remote login. `sudo` inside SSH does not tell PAM so."""
    proc = root / "proc"
    return (
        any(name.startswith(_REMOTE_SERVERS) for name in _ancestry(proc, caller))
        or _has_line(proc / str(caller) / "environ", b"\0", b"SSH_CONNECTION=")  # tmux leaves its ancestors
        or _in_remote_session(root, caller)
    )


def require_roots(paths: Iterable[Path]) -> None:
    """Refuse if anyone but root could change or replace one of these."""
    for path in paths:
        for named in (path.resolve(), path.absolute()):
            for part in (named, *named.parents):
                status = part.stat()
                # In a sticky folder, such as /tmp, others can add files but not replace root's.
                sticky = part != named and status.st_mode & stat.S_ISVTX
                if status.st_uid != 0 or (status.st_mode & (stat.S_IWGRP | stat.S_IWOTH) and not sticky):
                    raise SystemFault(f"{part} must belong to root, and be writable by root alone.")


def _ancestry(proc: Path, pid: int) -> Iterator[str]:
    """The names of a process, its parent and so on."""
    while pid:
        # The line reads "pid (name) state parent ...", and a name may hold brackets of its own.
        start, _, rest = (proc / str(pid) / "stat").read_text(errors="replace").rpartition(")")
        yield start.partition("(")[2]
        pid = int(rest.split()[1])


def _in_remote_session(root: Path, pid: int) -> bool:
    """Every process inherits its session's number, under which logind files the session."""
    with suppress(FileNotFoundError):
        session = (root / "proc" / str(pid) / "sessionid").read_text()
        return _has_line(root / "run/systemd/sessions" / session, b"\n", b"REMOTE=1")
    return False


def _has_line(path: Path, separator: bytes, start: bytes) -> bool:
    with suppress(FileNotFoundError, PermissionError):
        return separator + start in separator + path.read_bytes()
    return False
