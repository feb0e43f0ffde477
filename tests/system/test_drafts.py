import os
import stat

import pytest

from sayso.errors import SystemFault
from sayso.system.drafts import draft_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and pipes")


def save(path, private=False):
    with draft_of(path, private=private) as draft:
        draft.write_bytes(b"new")


def test_a_link_stays_and_its_file_is_replaced(tmp_path):
    (file := tmp_path / "on the stick").write_bytes(b"old")
    (link := tmp_path / "latest").symlink_to(file)
    save(link)
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")


@posix
@pytest.mark.parametrize(("private", "mode"), [(False, 0o640), (True, 0o600)])
def test_permissions_are_kept_unless_the_file_is_private(tmp_path, private, mode):
    (path := tmp_path / "file").touch()
    path.chmod(0o640)
    save(path, private)
    assert stat.S_IMODE(path.stat().st_mode) == mode


@posix
def test_a_new_file_has_the_permissions_that_any_program_would_give_it(tmp_path):
    (usual := tmp_path / "usual").touch()
    save(path := tmp_path / "file")
    assert path.stat().st_mode == usual.stat().st_mode


@posix
@pytest.mark.parametrize(("make", "kind"), [("mkfifo", "a pipe"), ("mkdir", "a folder")])
def test_only_a_file_is_replaced(tmp_path, make, kind):
    getattr(os, make)(path := tmp_path / "special")
    with pytest.raises(SystemFault, match=kind):
        save(path, private=True)
    assert (list(tmp_path.iterdir()), path.is_file()) == ([path], False)
