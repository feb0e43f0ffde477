import io
import os
from contextlib import suppress
from itertools import chain
from types import SimpleNamespace

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import wavfile

from sayso.arrays import RATE
from sayso.audio import containers
from sayso.audio.files import duration_s, read, read_blocks
from sayso.errors import InputError
from sayso.models.demo_voices import demo_voices


def chord(rate, seconds=1):
    """The same sound at any rate: two tones that swell and fade."""
    time_s = np.arange(seconds * rate) / rate
    tones = np.sin(2 * np.pi * 310 * time_s) + np.sin(2 * np.pi * 1730 * time_s)
    return (0.2 * tones * np.sin(np.pi * time_s / seconds)).astype(np.float32)


def assert_is_chord(samples, error_db=-50, seconds=1):
    """Lossy coders may add or drop a little at either end."""
    clean = chord(RATE, seconds)
    assert samples.dtype == np.float32
    assert -RATE // 200 <= len(samples) - len(clean) <= RATE // 10
    samples = np.pad(samples, (0, RATE // 200))
    lag = np.correlate(samples, clean).argmax()
    assert np.std(samples[lag : lag + len(clean)] - clean) / clean.std() < 10 ** (error_db / 20)


def encode(path, codec, title=None, **options):
    with av.open(str(path), "w", options=options) as container:
        if title:
            container.metadata["title"] = title
        stream = container.add_stream(codec, rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(chord(48_000)[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = 48_000, 0
        container.mux(list(chain(stream.encode(frame), stream.encode(None))))


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "error_db"),
    [
        ("WAV", "PCM_U8", 8_000, -25),
        ("WAV", "ULAW", 8_000, -30),
        ("WAV", "PCM_16", 16_000, -50),
        ("WAV", "PCM_24", 44_100, -50),
        ("WAVEX", "PCM_32", 96_000, -50),
        ("WAV", "FLOAT", 22_050, -50),
        ("RF64", "DOUBLE", 192_000, -50),
        ("FLAC", "PCM_24", 48_000, -50),
        ("AIFF", "PCM_16", 11_025, -50),
        ("CAF", "PCM_16", 44_100, -50),
        ("NIST", "PCM_16", 16_000, -50),
        ("MP3", "MPEG_LAYER_III", 44_100, -20),
        ("OGG", "VORBIS", 44_100, -20),
        ("OGG", "OPUS", 48_000, -20),
    ],
)
def test_every_format_is_known_by_its_content(tmp_path, kind, subtype, rate, error_db):
    path = tmp_path / "misnamed.wav"
    soundfile.write(path, chord(rate), rate, subtype, format=kind)
    assert_is_chord(read(path), error_db)
    assert duration_s(path) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [("memo.m4a", "aac", {}), ("memo.aac", "aac", {}), ("browser.webm", "libopus", {"live": "1"})],
)
def test_recordings_from_phones_and_browsers(tmp_path, name, codec, options):
    encode(tmp_path / name, codec, **options)
    assert_is_chord(read(tmp_path / name), -15)
    assert duration_s(tmp_path / name) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("suffix", "change"),
    [
        ("wav", lambda wav: b"RIFF\x24\xf0\xff\x7f" + wav[8:40] + b"\0\xf0\xff\x7f" + wav[44:]),
        ("wav", lambda wav: b"RIFF" + len(wav).to_bytes(4, "little") + wav[8:]),
        ("mp3", lambda mp3: mp3 + b"LYRICSBEGININD0000210000021LYRICS200TAG" + bytes(125)),
        ("mp3", lambda mp3: mp3 + bytes(30_000)),
    ],
    ids=["written to a pipe", "size off by eight", "lyrics", "padding"],
)
def test_what_recorders_and_taggers_leave_in_a_file_is_harmless(tmp_path, suffix, change):
    path = tmp_path / f"take.{suffix}"
    soundfile.write(path, chord(44_100), 44_100)
    path.write_bytes(change(path.read_bytes()))
    assert_is_chord(read(path), -20)


@pytest.mark.parametrize("title", ["Zoë Núñez".encode("latin-1"), b"\xff\xfe\xc3(\x80\xed\xa0\x80\xe2"])
@pytest.mark.parametrize(("suffix", "codec"), [("wav", "pcm_s16le"), ("mp3", "mp3"), ("flac", "flac")])
def test_a_title_that_is_not_utf_8_is_harmless(tmp_path, suffix, codec, title):
    path, stand_in = tmp_path / f"take.{suffix}", "#" * len(title)
    encode(path, codec, title=stand_in)
    before, after = path.read_bytes().split(stand_in.encode())
    path.write_bytes(before + title + after)
    assert_is_chord(read(path), -20)
    assert duration_s(path) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("suffix", ["wav", "rf64", "flac", "aiff", "au", "nist", "mp3"])
def test_a_file_cut_short_of_its_stated_length_is_refused(tmp_path, suffix):
    path = tmp_path / f"take.{suffix}"
    soundfile.write(path, chord(RATE, 3), RATE)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 8 // 10])
    with pytest.raises(InputError, match=r"is cut short|is damaged"):
        read(path)


@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0), (1,) * 8])
def test_dead_and_inverted_channels_cost_nothing(tmp_path, gains):
    soundfile.write(tmp_path / "take.flac", np.outer(chord(44_100, 3), gains), 44_100)
    assert_is_chord(read(tmp_path / "take.flac"), seconds=3)


@pytest.mark.parametrize("name", ["-take 1 é 声.WAV", "concat:a.wav|b.wav", "take%03d.png", "no suffix"])
def test_any_file_name_is_only_a_name(tmp_path, monkeypatch, name):
    if os.name == "nt" and ":" in name:
        pytest.skip("Windows forbids this name")
    monkeypatch.chdir(tmp_path)
    soundfile.write("take.wav", chord(RATE), RATE)
    (tmp_path / "take.wav").rename(name)
    assert_is_chord(read(name))


@pytest.mark.parametrize(
    ("samples", "error_db"),
    [
        (chord(48_000).astype(np.float64), -50),
        ((chord(48_000) * 2**15).astype(np.int16), -50),
        ((chord(48_000) * 2**31).astype(np.int32), -50),
        ((chord(48_000) * 128 + 128.5).astype(np.uint8), -25),
        (np.outer(chord(48_000), (1, -1)), -50),
        (np.outer((1, -1), chord(48_000)), -50),
        (chord(48_000)[None], -50),
        (chord(48_000).tolist(), -50),
        ((chord(48_000) * 2**15).astype(np.int16).tolist(), -50),
    ],
)
def test_arrays_of_any_type(samples, error_db):
    assert_is_chord(read((samples, 48_000)), error_db)


@pytest.mark.parametrize("channels", [1, 2, 6])
def test_opus_is_decoded_as_the_reference_decoder_does(tmp_path, channels):
    speech = read(demo_voices()[0].tests[0][0])
    soundfile.write(
        tmp_path / "a.ogg", np.outer(speech, np.ones(channels)), 48_000, "OPUS", compression_level=1
    )
    np.testing.assert_allclose(read(tmp_path / "a.ogg"), read(soundfile.read(tmp_path / "a.ogg")), atol=1e-4)


def test_opus_that_overdrives_ffmpegs_own_decoder_is_read(shared):
    assert np.abs(read(shared / "crowd" / "so" / "so3214-032140082.opus")).max() < 1


def wav_bytes(samples):
    soundfile.write(file := io.BytesIO(), samples, RATE, format="WAV")
    return file.getvalue()


def test_the_rate_may_come_first_as_scipy_gives_it():
    assert_is_chord(read(wavfile.read(io.BytesIO(wav_bytes(chord(RATE))))))


@pytest.mark.parametrize(("name", "codec"), [("a.wav", "pcm_s16le"), ("a.m4a", "aac"), ("a.webm", "libopus")])
def test_bytes_and_open_files_read_as_their_path_does(tmp_path, name, codec):
    encode(path := tmp_path / name, codec)
    content = path.read_bytes()
    with path.open("rb") as file:
        pipe = SimpleNamespace(read=io.BytesIO(content).read)
        for source in (content, bytearray(content), memoryview(content), file, file, pipe):
            np.testing.assert_array_equal(read(source), read(path))
    with pytest.raises(InputError, match=f"{name} is closed"):
        read(file)


def test_an_endless_stream_is_refused(monkeypatch):
    monkeypatch.setattr(containers, "MAX_STREAM_BYTES", 3 * 10**6)
    with pytest.raises(InputError, match="larger than 3 MB"):
        read(SimpleNamespace(read=bytes))


@pytest.mark.parametrize("riff_adds", [0, 36])
@pytest.mark.parametrize(
    "stated", [0, 2**24 - 1, 10**8, 10**9, 2**30 - 1, 2 * 10**9, 0x7FFF0000, 0x7FFFF000, 2**31, 2**32 - 1]
)
def test_a_wav_with_a_placeholder_for_its_length_is_read_whole(tmp_path, stated, riff_adds):
    wav = bytearray(wav_bytes(chord(RATE, 3)))
    wav[4:8] = ((stated + riff_adds) % 2**32).to_bytes(4, "little")
    wav[40:44] = stated.to_bytes(4, "little")
    (tmp_path / "piped.wav").write_bytes(wav)
    assert_is_chord(read(tmp_path / "piped.wav"), seconds=3)
    assert duration_s(tmp_path / "piped.wav") == pytest.approx(3, abs=0.01)


def test_samples_at_16_khz_pass_unchanged_from_array_and_file(tmp_path):
    samples = chord(RATE, 5) + np.float32(0.1)
    soundfile.write(tmp_path / "take.wav", samples, RATE, "FLOAT")
    np.testing.assert_array_equal(read((samples, RATE)), samples)
    np.testing.assert_array_equal(read(tmp_path / "take.wav"), samples)


def test_a_long_file_comes_in_short_blocks(tmp_path):
    soundfile.write(tmp_path / "long.wav", chord(8_000, 60), 8_000)
    blocks = list(read_blocks(tmp_path / "long.wav"))
    assert max(map(len, blocks)) < 10 * RATE
    assert_is_chord(np.concatenate(blocks), seconds=60)


def test_an_overlong_file_is_refused_before_its_end_is_decoded(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.append(chord(RATE, 20), np.nan), RATE, "FLOAT")
    with pytest.raises(InputError, match="longer than 5 s"):
        read(tmp_path / "long.wav", limit_s=5)
    with pytest.raises(InputError, match="not finite"):
        read(tmp_path / "long.wav")


def test_an_oversized_file_is_refused_unopened(tmp_path, monkeypatch):
    monkeypatch.setattr(containers, "MAX_FILE_BYTES", 3)
    (tmp_path / "big.wav").write_text("four")
    with pytest.raises(InputError, match="larger than"):
        read(tmp_path / "big.wav")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "is not a file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("the purple tiger"), "is not audio"),
        (lambda path: path.write_text("ffconcat version 1.0\nfile good.wav\n"), "is not audio"),
        (lambda path: path.write_bytes(path.with_name("good.wav").read_bytes()[:30]), "is cut short"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "holds no sound"),
        (lambda path: soundfile.write(path, np.zeros((9, 9)), RATE), "has 9 channels"),
        (lambda path: soundfile.write(path, np.zeros(9), 1), "sample rate of 1;"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, make, message):
    soundfile.write(tmp_path / "good.wav", chord(RATE), RATE)
    make(tmp_path / "bad.wav")
    with pytest.raises(InputError, match=rf"bad\.wav .*{message}"):
        read(tmp_path / "bad.wav")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ((np.zeros(0), RATE), "holds no sound"),
        ((np.array([0, np.inf]), RATE), "not finite"),
        ((chord(RATE) * 2**15, RATE), "full scale"),
        ((np.zeros((9, 100)), RATE), "9 channels"),
        (([[0.1, 0.2], [0.1]], RATE), "rows differ"),
        ((np.zeros(100), "16000"), "a pair of ndarray and str"),
        ((np.zeros(100), np.nan), "sample rate"),
        (b"", "is empty"),
        (bytes(32_000), "Bare samples go with their rate"),
        (io.StringIO("RIFF"), 'mode "rb"'),
        ((np.zeros((2, 2, 2)), RATE), "array of numbers"),
        ((np.array(["a"]), RATE), "array of numbers"),
        ((np.zeros(100), 0), "sample rate"),
        (np.zeros(100), "samples with their rate"),
        (None, "samples with their rate"),
    ],
)
def test_a_bad_array_is_refused_with_the_cause(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


@given(
    st.sampled_from(["wav", "flac", "ogg", "mp3", "aiff"]), st.floats(0, 1), st.integers(0, 200), st.binary()
)
def test_a_cut_or_scrambled_file_gives_finite_samples_or_a_message(tmp_path, suffix, kept, offset, junk):
    path = tmp_path / f"take.{suffix}"
    soundfile.write(path, chord(RATE), RATE)
    whole = path.read_bytes()
    path.write_bytes(whole[:offset] + junk + whole[offset + len(junk) : int(kept * len(whole))])
    with suppress(InputError):
        assert np.isfinite(read(path)).all()
