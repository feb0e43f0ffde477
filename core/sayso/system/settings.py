"""Where Sayso keeps its files, and the preferences that window and command line share.

What bears on security (the level, the history's retention) is sealed in the vault instead: see `Recognizer`.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Literal, get_args

import platformdirs

from sayso.system.drafts import draft_of
from sayso.system.paths import user_path

type Theme = Literal["system", "light", "dark"]

VAULT_NAME = "vault.sayso"


@dataclass(frozen=True)
class Settings:
    microphone: str | None = None  # by name; None is the system's default
    theme: Theme = "system"
    first_run_done: bool = False


def data_folder() -> Path:
    """The home of the vault and the neural model. It may not exist yet."""
    return _path_in("SAYSO_HOME") or platformdirs.user_data_path("sayso", appauthor=False)


def config_folder() -> Path:
    """The home of the settings and of key files. It may not exist yet."""
    return _path_in("SAYSO_HOME") or platformdirs.user_config_path("sayso", appauthor=False)


def vault_path() -> Path:
    return _path_in("SAYSO_VAULT") or data_folder() / VAULT_NAME


def calibration_path() -> Path:
    """Where format 1 kept a site's calibration, for all of a user's vaults."""
    return data_folder() / "calibration.json"


def voice_model_path() -> Path:
    return data_folder() / "campplus.onnx"


def keys_folder() -> Path:
    return config_folder() / "keys"


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load() -> Settings:
    """The saved preferences. Any that is missing or makes no sense takes its default."""
    try:
        saved = json.loads(settings_path().read_bytes())
    except OSError, ValueError:
        return Settings()
    if not isinstance(saved, dict):
        return Settings()
    return Settings(
        microphone=saved["microphone"] if isinstance(saved.get("microphone"), str) else None,
        theme=saved["theme"] if saved.get("theme") in get_args(Theme.__value__) else "system",
        first_run_done=saved.get("first_run_done") is True,
    )


def save(settings: Settings) -> None:
    with private_file(settings_path()) as file:
        file.write(json.dumps(asdict(settings), indent=2).encode())


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write an owner-only file that appears whole or not at all."""
    with draft_of(path, private=True) as draft, draft.open("wb") as file:
        yield file


def _path_in(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return user_path(value) if value else None
