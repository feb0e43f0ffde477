"""Through real PortAudio. Faults that would spoil the suite's own sound server get a private one."""

import subprocess
import sys
import textwrap
import time

import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio import input_buffer, microphone, portaudio
from sayso.audio.microphone import Microphone, devices, level_db, rescan
from sayso.errors import SystemFault
from tests.support import ROOT
from tests.support.speech import say_aloud

WITH_VIRTUAL_MIC = ROOT / "packaging" / "with-virtual-mic"
TONE = (0.25 * np.sin(2 * np.pi * 440 * np.arange(RATE) / RATE)).astype(np.float32)


def heard_within(mic, seconds):
    blocks = [mic.drain()]
    while sum(map(len, blocks)) < seconds * RATE:
        time.sleep(0.02)
        blocks.append(mic.drain())
    return np.concatenate(blocks)


def heard_so_far(mic):
    return np.concatenate([mic.drain(), heard_within(mic, 0.5)])


def assert_holds_tone(heard):
    peak_hz = np.abs(np.fft.rfft(heard)).argmax() * RATE / len(heard)
    assert peak_hz == pytest.approx(440, abs=3)
    assert np.percentile(np.abs(heard[np.abs(heard) > 0.2]), 90) == pytest.approx(0.25, abs=0.01)


def fault_with_private_server(script):
    """What SystemFault says when `script` runs beside a sound server of its own."""
    program = "\n".join([
        "import os, signal, time",
        "from sayso.audio.microphone import *",
        "from sayso.audio.playback import play, stop",
        "server = int(os.environ['VIRTUAL_MIC_PID'])",
        "try:",
        textwrap.indent(textwrap.dedent(script), "    "),
        "except SystemFault as fault:",
        "    print(fault)",
    ])  # fmt: skip
    command = [WITH_VIRTUAL_MIC, sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def test_level_of_a_sine_ignores_an_offset():
    assert level_db(TONE + 0.5) == pytest.approx(20 * np.log10(0.25) - 3.01, abs=0.01)


@pytest.mark.parametrize("length", [0, 160])
def test_level_of_nothing_is_finite(length):
    assert level_db(np.zeros(length, np.float32)) == -100


def test_a_device_at_another_rate_is_heard_at_16_khz(virtual_mic):
    [device] = devices()
    assert device.is_default
    assert device.rate != RATE
    with Microphone(device.name) as mic:
        say_aloud(TONE)
        assert_holds_tone(heard_so_far(mic))


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1)])
def test_a_dead_or_inverted_channel_costs_nothing(virtual_mic, gains):
    stereo = np.outer(TONE, gains).astype("<f4").tobytes()
    with Microphone() as mic:
        command = ["pacat", "--format=float32le", f"--rate={RATE}", "--channels=2"]
        subprocess.run(command, input=stereo, check=True)
        assert_holds_tone(heard_so_far(mic))


def test_a_rescan_spares_an_open_microphone(virtual_mic):
    with Microphone() as mic:
        rescan()
        say_aloud(TONE)
        assert_holds_tone(heard_so_far(mic))


def test_exact_zeros_mean_muted_unless_something_was_heard(virtual_mic, monkeypatch):
    monkeypatch.setattr(microphone, "MUTE_S", 0.2)
    with Microphone() as mic:
        with pytest.raises(SystemFault, match="not muted"):
            heard_within(mic, 30)
        say_aloud(TONE)
        assert_holds_tone(heard_so_far(mic))
        assert not heard_within(mic, 0.5)[-100:].any()


def test_sound_lost_to_a_full_buffer_is_counted(virtual_mic, monkeypatch):
    monkeypatch.setattr(input_buffer, "_BUFFER_BLOCKS", 3)
    with Microphone() as mic:
        say_aloud(TONE)
        mic.drain()
        assert mic.lost_sound


def test_an_absent_device_is_named_beside_those_present(virtual_mic):
    with pytest.raises(SystemFault, match=r'"Headset" is not connected.*"default"'):
        Microphone("Headset").open()


def test_a_busy_device_says_so_and_opens_once_it_is_free(virtual_mic, monkeypatch):
    """PulseAudio shares its devices, so PortAudio's refusal is played here."""
    sounddevice = portaudio.library()

    def refuse(_stream):
        raise sounddevice.PortAudioError("Device unavailable", -9985)

    mic = Microphone()
    with monkeypatch.context() as patch:
        patch.setattr(sounddevice.InputStream, "start", refuse)
        with pytest.raises(SystemFault, match=r"Device unavailable.*no other program holds it"):
            mic.open()
    with mic:
        say_aloud(TONE)
        assert_holds_tone(heard_so_far(mic))


def test_a_closed_microphone_says_so():
    with pytest.raises(SystemFault, match="not open"):
        Microphone().drain()


def test_unplugging_is_noticed_and_leaves_no_device(virtual_mic):
    said = fault_with_private_server("""
        try:
            with Microphone() as mic:
                os.kill(server, signal.SIGTERM)
                while True:
                    mic.drain()
                    time.sleep(0.02)
        except SystemFault as fault:
            print(fault)
        Microphone().open()
    """)
    assert "has stopped" in said
    assert "No microphone was found" in said


@pytest.mark.parametrize(
    ("start", "end"), [("mic.open()", "mic.close()"), ("play(np.zeros(16000, np.float32))", "stop()")]
)
def test_closing_never_hangs_whenever_the_server_dies(virtual_mic, start, end):
    said = fault_with_private_server(f"""
        import subprocess
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # a spinning PortAudio writes gigabytes
        mic = Microphone()
        for delay_ms in range(0, 100, 5):
            script = 'echo "$PULSE_SERVER $VIRTUAL_MIC_PID"; exec cat'
            command = [{str(WITH_VIRTUAL_MIC)!r}, "sh", "-c", script]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as room:
                os.environ["PULSE_SERVER"], server = room.stdout.readline().split()
                signal.alarm(30)
                {start}
                time.sleep(delay_ms / 1000)
                os.kill(int(server), signal.SIGKILL)
                time.sleep(0.03)
                {end}
                devices()  # waits for the closing
        print("all closed")
    """)
    assert said == "all closed\n"


def test_a_stall_is_noticed(virtual_mic):
    assert "has stopped" in fault_with_private_server("""
        with Microphone() as mic:
            os.kill(server, signal.SIGSTOP)
            try:
                while True:
                    mic.drain()
                    time.sleep(0.02)
            finally:
                os.kill(server, signal.SIGCONT)
    """)


def test_a_microphone_plugged_in_later_opens_without_a_restart(virtual_mic):
    said = fault_with_private_server("""
        from pathlib import Path
        cards = Path(os.environ["ALSA_CONFIG_PATH"])
        plugged_in = cards.rename(cards.with_suffix(".aside"))
        cards.write_text("pcm.default { type hw card 31 }")
        print(len(devices()), end=" then ")
        plugged_in.replace(cards)
        with Microphone():
            print(len(devices()))
    """)
    assert said == "0 then 1\n"


def test_missing_speakers_get_a_message(virtual_mic):
    assert "Nothing can be played" in fault_with_private_server("""
        os.kill(server, signal.SIGKILL)
        play(np.zeros(1600, np.float32))
    """)


def test_missing_portaudio_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(SystemFault, match="libportaudio2"):
        devices()


def test_a_sound_system_that_fails_as_it_loads_gets_a_message(tmp_path, monkeypatch):
    source = "class PortAudioError(Exception): pass\nraise PortAudioError('Error initializing PortAudio')"
    (tmp_path / "sounddevice.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(SystemFault, match="does not start: Error initializing"):
        Microphone().open()
