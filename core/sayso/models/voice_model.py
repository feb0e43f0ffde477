"""The optional neural voice model, CAM++: fetching it, checking it and finding it again."""

import contextlib
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from sayso.arrays import Floats
from sayso.audio.files import read
from sayso.errors import InputError, SystemFault
from sayso.features.mel import filter_banks
from sayso.models import hub
from sayso.models.demo_voices import demo_voices
from sayso.models.embedding import CAMPPLUS_RANGE_DB, SIZE, embedding
from sayso.models.network import Network
from sayso.progress import Steps
from sayso.system.paths import user_path
from sayso.system.settings import data_folder, voice_model_path

VARIABLE = "SAYSO_VOICE_MODEL"
REPOSITORY = "csukuangfj/speaker-embedding-models"
REVISION = "0743f301363dec56491a490f6d6cbc9d67f9a3bf"
FILE_NAME = "3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx"
SIZE_BYTES = 28_281_164
SHA256 = "aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2"

_LARGEST_BYTES = 4 * SIZE_BYTES
# Loose bounds on the cosine between two demo takes. Synthetic voices are more alike than people's.
_LEAST_FOR_ONE_VOICE = 0.85
_MOST_FOR_TWO_VOICES = 0.75


def current() -> Path | None:
    """The model to use: the one that SAYSO_VOICE_MODEL names, else the installed one, else None.

    A file is checked the first time it is seen and whenever it has changed; one that fails is a SystemFault.
    """
    named = os.environ.get(VARIABLE, "").strip()
    if named.lower() == "none" or not (named or installed_path().exists()):
        return None
    _require_sound_runtime()
    path = user_path(named) if named else installed_path()
    try:
        if not _receipt(path).exists():
            _check(path)
            _remember(path)
    except (InputError, OSError) as error:
        remedy = f"Correct {VARIABLE}, or set it to none." if named else "Run `sayso model remove`."
        raise SystemFault(f"The neural voice model cannot be used. {_cause(error, path)} {remedy}") from error
    return path


def installed_path() -> Path:
    return voice_model_path()


def published() -> hub.HubFile:
    return hub.HubFile(REPOSITORY, REVISION, FILE_NAME, SIZE_BYTES)


def download(progress: Steps, cancelled: Callable[[], bool]) -> Path | None:
    """Fetch and install the model. `progress` gets (bytes so far, bytes in all). None means cancelled.

    A failure is a SystemFault, and leaves whatever was installed before.
    """
    with _scratch_folder() as folder:
        try:
            path = hub.fetch(published(), folder, progress, cancelled)
            if path and not _is_published(path):
                raise SystemFault("what arrived has the wrong checksum")
        except SystemFault as cause:
            raise SystemFault(
                f"The neural voice model was not downloaded: {cause}. Sayso works without it. "
                f"Try again later, or fetch {published().address} by other means and install that file."
            ) from cause
        return _put_in_place(path) if path else None


def install(path: Path) -> Path:
    """Install a copy of a file, if it is the published one or scores the demo voices as that one should."""
    try:
        _check(path)
    except OSError as error:
        raise InputError(_cause(error, path)) from error
    with _scratch_folder() as folder:
        return _put_in_place(shutil.copyfile(path, folder / FILE_NAME))


def remove() -> bool:
    """Delete the installed model, and say whether there was one."""
    path = installed_path()
    if not path.exists():
        return False
    try:
        _receipt(path).unlink(missing_ok=True)
        path.unlink()
    except OSError as error:
        raise SystemFault(f"{path} cannot be removed: {error.strerror}.") from error
    return True


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    """It is beside the installed model, so that the model is replaced in one step or not at all."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=data_folder(), ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise SystemFault(f"The model cannot be saved in {data_folder()}: {error.strerror}.") from error


def _put_in_place(staged: Path) -> Path:
    path = staged.replace(installed_path())
    _remember(path)
    return path


def _receipt(path: Path) -> Path:
    """An empty file that stands for this very version of `path` having passed the check."""
    status = path.stat()
    version = ascii((path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return data_folder() / "checked-models" / hashlib.sha256(version.encode()).hexdigest()


def _remember(path: Path) -> None:
    with contextlib.suppress(OSError):  # on a read-only disk the check is simply made each time
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _require_sound_runtime() -> None:
    """The pin can be overridden, and the wrong pooling passes the check on the demo voices."""
    import onnxruntime

    if tuple(map(int, onnxruntime.__version__.split(".")[:2])) < (1, 29):
        raise SystemFault(
            f"The neural voice model cannot be used. onnxruntime {onnxruntime.__version__} computes it "
            f"wrongly: install 1.29 or later, or set {VARIABLE} to none."
        )


def _cause(error: InputError | OSError, path: Path) -> str:
    return f"{path} cannot be read: {error.strerror}." if isinstance(error, OSError) else str(error)


def _is_published(path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256


def _check(path: Path) -> None:
    if path.stat().st_size > _LARGEST_BYTES or not path.is_file():
        raise InputError(f"{path} is not CAM++, which is one file of about {SIZE_BYTES / 1e6:.0f} MB.")
    if _is_published(path):
        return
    try:
        embeddings = _embed_demo_voices(path)
    except SystemFault as error:
        raise InputError(f"{path} is not an ONNX voice model that takes 80 filter banks.") from error
    if not _tells_voices_apart(embeddings):
        raise InputError(f"{path} does not score the demo voices as CAM++ does, so no threshold would hold.")


def _embed_demo_voices(path: Path) -> Floats:  # (voices, 2 takes, D)
    network = Network(path)
    banks = ([filter_banks(read(audio)) for audio, _ in voice.tests[:2]] for voice in demo_voices())
    return np.array([[embedding(network, take, CAMPPLUS_RANGE_DB) for take in takes] for takes in banks])


def _tells_voices_apart(embeddings: Floats) -> bool:
    voices, takes, size = embeddings.shape
    units, owners = embeddings.reshape(-1, size), np.repeat(np.arange(voices), takes)
    cosines, one_voice = units @ units.T, owners[:, None] == owners
    return size == SIZE and bool(
        cosines[one_voice].min() > _LEAST_FOR_ONE_VOICE and cosines[~one_voice].max() < _MOST_FOR_TWO_VOICES
    )
