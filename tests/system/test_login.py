import os

import pytest

from sayso.errors import SystemFault
from sayso.system.login import is_remote, require_roots

as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")


def machine(root, names, environ=b"", session=None):
    """A /proc in which each of `names` is the parent of the next. Returns the last one's number."""
    for pid, name in enumerate(names, 1):
        folder = root / "proc" / str(pid)
        folder.mkdir(parents=True)
        (folder / "stat").write_text(f"{pid} ({name}) S {pid - 1} 7 7 0 -1")
    (folder / "environ").write_bytes(environ)
    if session:
        (folder / "sessionid").write_text("12")
        (root / "run/systemd/sessions").mkdir(parents=True)
        (root / "run/systemd/sessions/12").write_text(session)
    return len(names)


@pytest.mark.parametrize(
    ("names", "more", "remote"),
    [
        (["systemd", "login", "bash", "sudo"], {"session": "UID=1000\nREMOTE=0\n"}, False),
        (["systemd", "konsole", "sudo"], {"environ": b"NOT_SSH_CONNECTION=1\0"}, False),
        (["systemd", "sshd", "bash", "sudo"], {}, True),
        (["systemd", "sshd-session", "x) S 1 (y", "sudo"], {}, True),
        (["systemd", "tmux: server", "sudo"], {"environ": b"SSH_CONNECTION=a 1 b 22\0A=1\0"}, True),
        (["systemd", "sudo"], {"session": "UID=1000\nREMOTE=1\n"}, True),
    ],
)
def test_a_remote_login_is_known_by_any_of_its_signs(tmp_path, names, more, remote):
    assert is_remote(machine(tmp_path, names, **more), tmp_path) is remote


@as_root
@pytest.mark.parametrize("spoiled", ["home", "home/vault", "store", "store/key"])
@pytest.mark.parametrize(
    "spoil",
    [lambda path: os.chown(path, 1, 0), lambda path: path.chmod(0o770), lambda path: path.chmod(0o707)],
)
def test_a_file_or_folder_that_another_could_change_is_refused(tmp_path, spoiled, spoil):
    for name in ("home/vault", "store/key"):
        (tmp_path / name).parent.mkdir(0o700)
        (tmp_path / name).touch(0o600)
    (tmp_path / "home/key").symlink_to(tmp_path / "store/key")
    paths = [tmp_path / "home/vault", tmp_path / "home/key"]
    require_roots(paths)
    spoil(tmp_path / spoiled)
    with pytest.raises(SystemFault, match=f"{spoiled} must belong to root"):
        require_roots(paths)
