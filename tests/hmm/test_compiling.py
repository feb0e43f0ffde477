"""Each run is a process of its own, as the cache is read once."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys
import numpy as np
from sayso.hmm.compiling import compiled

@compiled
def doubled(values):
    twice = np.empty(len(values))
    for index in range(len(values)):
        twice[index] = 2 * values[index]
    return twice

print(doubled(np.arange(4.0)).sum(), len(doubled.stats.cache_hits), "scipy.linalg" in sys.modules)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, tmp_path / "program.py"]
    return lambda: subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_a_damaged_cache_is_rebuilt_and_then_read_without_the_compiler(run, tmp_path):
    assert run()[:2] == ["12.0", "0"]
    [index] = tmp_path.glob("__pycache__/*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    assert run()[:2] == ["12.0", "0"]
    assert run() == ["12.0", "1", "False"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows finds its cache folder by no variable")
def test_kernels_run_with_nowhere_to_keep_a_cache(run, tmp_path, monkeypatch):
    (tmp_path / "__pycache__").touch()  # a file in a folder's place stops even root
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "__pycache__"))
    assert run()[:2] == ["12.0", "0"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_verdict_from_cached_kernels_loads_no_scipy():
    program = """
import sys
from sayso.engine import Engine
Engine().warm_up()
print("scipy.linalg" in sys.modules)
"""
    runs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in range(2)]
    assert runs[-1].strip() == "False"
