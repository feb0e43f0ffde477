"""Stretching a passphrase is slow by design, so the tests stretch each with its salt only once."""

from functools import cache

import pytest

from sayso.vault import export_file, seal


@pytest.fixture(scope="session", autouse=True)
def stretch_once():
    remembered = cache(seal.stretch)
    with pytest.MonkeyPatch.context() as patch:
        for module in (seal, export_file):
            patch.setattr(module, "stretch", remembered)
        yield
