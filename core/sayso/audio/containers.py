"""Opening an audio file with FFmpeg, however it is given, and refusing one that is damaged or cut short."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any

from sayso.errors import InputError

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

type FilePath = str | os.PathLike[str]
type File = FilePath | bytes | bytearray | memoryview | IO[bytes]

MAX_FILE_BYTES = 8 * 10**9
MAX_STREAM_BYTES = 500 * 10**6  # of a pipe or a socket, which must be held in memory

_OPTIONS = {
    # FFmpeg also knows playlists, which would make it open other files and addresses.
    "format_whitelist": "wav,w64,flac,mp3,ogg,mov,aac,matroska,nistsphere,aiff,caf,au,amr,asf",
    "max_probe_packets": "1",  # or it spends 3 ms looking for other formats inside a WAV's samples
}
_COUNTED_FORMATS = ("wav", "flac", "nistsphere", "aiff", "au")  # their headers state an exact length
_SLACK_S, _SLACK_BYTES = 0.1, 1024  # by which careless writers misstate a length
UNNAMED = "The recording"
_CUT_SHORT = "{} is cut short: it ends before its header says that it should. Copy or save it again."


def name_of(source: object) -> str:
    path = source if isinstance(source, os.PathLike) else getattr(source, "name", source)
    return os.fsdecode(path) if isinstance(path, str | os.PathLike) else UNNAMED


@contextmanager
def opened(source: File) -> Iterator[InputContainer]:
    import av

    name = name_of(source)
    try:
        with _seekable(source, name) as file:
            file.seek(0, os.SEEK_END)
            size = file.tell()
            if size == 0:
                raise InputError(f"{name} is empty.")
            if size > MAX_FILE_BYTES:
                raise InputError(f"{name} is larger than {MAX_FILE_BYTES // 10**9} GB, the limit for audio.")
            stated = _stated_wav_bytes(file)
            if stated > size + _SLACK_BYTES and not _is_placeholder(stated):
                raise InputError(_CUT_SHORT.format(name))
            # Without a name, which FFmpeg could take for an address or a format.
            bare: Any = SimpleNamespace(read=file.read, seek=file.seek, tell=file.tell)
            with av.open(bare, "r", container_options=_OPTIONS) as container:
                if not container.streams.audio:
                    raise InputError(f"{name} holds no sound.")
                yield container
    except InputError:
        raise
    except (av.FFmpegError, ValueError) as error:
        hint = " Bare samples go with their rate, as (samples, 16000)." if name == UNNAMED else ""
        raise InputError(f"{name} is damaged, or is not audio in a format that Sayso reads.{hint}") from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}.") from error


@contextmanager
def _seekable(source: File, name: str) -> Iterator[IO[bytes]]:
    if isinstance(source, bytes | bytearray | memoryview):
        yield io.BytesIO(source)
    elif isinstance(source, str | os.PathLike):
        Path(source).stat()
        if not Path(source).is_file():
            kind = "a folder. Name the recordings in it" if Path(source).is_dir() else "a pipe or a device"
            raise InputError(f"{name} is not a file, but {kind}.")
        with Path(source).open("rb") as file:
            yield file
    else:
        try:
            is_binary = isinstance(source.read(0), bytes)
        except ValueError as error:
            raise InputError(f"{name} is closed, or is not open for reading.") from error
        if not is_binary:
            raise InputError(f'{name} is open as text. Open it with mode "rb".')
        yield source if hasattr(source, "seekable") and source.seekable() else _gathered(source, name)


def _gathered(stream: IO[bytes], name: str) -> io.BytesIO:
    whole = io.BytesIO()
    while whole.write(stream.read(1 << 20)):
        if whole.tell() > MAX_STREAM_BYTES:
            raise InputError(f"{name} is larger than {MAX_STREAM_BYTES // 10**6} MB, the limit for a stream.")
    return whole


def _stated_wav_bytes(file: IO[bytes]) -> int:
    """0 for other formats. FFmpeg does not tell it, and takes a cut WAV for a shorter recording."""
    file.seek(0)
    header = file.read(8)
    file.seek(0)
    return int.from_bytes(header[4:], "little") if header.startswith(b"RIFF") else 0


def _is_placeholder(stated_bytes: int) -> bool:
    """A program that writes to a pipe cannot know the length, and states a huge or a large, round one."""
    is_round = any((stated_bytes + 256) % unit < 512 and stated_bytes > unit / 2 for unit in (2**24, 10**7))
    return is_round or stated_bytes >= 10**9


def decoded(name: str, container: InputContainer) -> Iterator[AudioFrame]:
    import av

    stream = container.streams.audio[0]
    decoder = stream.codec_context
    if decoder.name == "opus":  # FFmpeg's own decoder turns some valid packets into bursts of noise
        decoder = av.AudioCodecContext.create("libopus", "r")
        decoder.extradata, decoder.options = stream.codec_context.extradata, {"request_sample_fmt": "flt"}
    is_mp3 = container.format.name == "mp3"
    # The header that gives an MP3 its start also counts its frames. Without one, its length is a guess.
    is_counted = bool(stream.start_time) if is_mp3 else container.format.name in _COUNTED_FORMATS
    decoded_s = 0.0
    for packet in container.demux(stream):
        try:
            frames = decoder.decode(packet)
        except av.InvalidDataError:
            if not is_mp3:
                raise
            is_counted = False  # lyrics or padding, which FFmpeg may have reckoned as sound
            continue
        decoded_s += sum(frame.samples / frame.sample_rate for frame in frames)
        yield from frames
    if is_counted and decoded_s + _SLACK_S < (container.duration or 0) / 1e6:
        raise InputError(_CUT_SHORT.format(name))
