"""Devices that come, go and misbehave, on a stand-in that lists them only as it starts, as PortAudio does."""

import sys
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from sayso.audio import playback, portaudio
from sayso.audio.devices import Device, choose
from sayso.audio.microphone import Microphone, devices
from sayso.errors import SystemFault


class SoundSystem:
    """The last of `plugged_in` is the default."""

    _libname, _exit_handler, _initialized = "", None, 1
    default = SimpleNamespace(hostapi=0)
    PortAudioError = type("PortAudioError", (Exception,), {})

    def __init__(self):
        self.plugged_in = ["Built-in"]
        self.streams, self.threads = [], set()
        self.may_close = threading.Event()
        self.may_close.set()
        self._initialize()
        system = self

        class Stream:
            active = False

            def __init__(self, *_, device=-1, latency, **__):
                if system.listed != system.plugged_in:
                    raise system.PortAudioError("Invalid device")
                self.number, self.name, self.latency = device, system.listed[device], latency
                self.waiting = []
                system.streams.append(self)
                system.threads.add(threading.current_thread())

            def start(self):
                self.active = True

            def close(self):
                system.threads.add(threading.current_thread())
                system.may_close.wait()
                self.active = False

            @property
            def read_available(self):
                return len(self.waiting)

            def read(self, _):
                return self.waiting.pop(0)

        self.InputStream, self.OutputStream = type("In", (Stream,), {}), type("Out", (Stream,), {})

    def _terminate(self):
        assert not any(stream.active for stream in self.streams)

    def _initialize(self):
        self.listed = list(self.plugged_in)

    def query_hostapis(self, _):
        return {"devices": range(len(self.listed)), "default_input_device": len(self.listed) - 1}

    def query_devices(self, number=-1, kind=None):
        if not self.listed:
            raise self.PortAudioError("Error querying device")
        return {"name": self.listed[number], "default_samplerate": 16_000.0, "max_input_channels": 1}


def finish_tasks():
    portaudio.wait(portaudio.submit(portaudio.close_outputs))


@pytest.fixture
def system(monkeypatch):
    finish_tasks()
    monkeypatch.setitem(sys.modules, "sounddevice", system := SoundSystem())
    yield system
    system.may_close.set()
    monkeypatch.setattr(portaudio, "PATIENCE_S", 20)
    finish_tasks()


def opened(system, name=None):
    with Microphone(name):
        return system.streams[-1]


def test_the_default_follows_a_headset_in_and_out(system):
    assert opened(system).name == "Built-in"
    system.plugged_in.append("Headset")
    assert opened(system).name == "Headset"
    system.plugged_in.pop()
    assert opened(system).name == "Built-in"


def test_a_renumbered_device_opens_under_its_own_name(system):
    system.plugged_in = ["Webcam", "Headset"]
    assert opened(system, "Headset").number == 1
    system.plugged_in.reverse()
    assert opened(system, "Headset").number == 0


def test_a_device_is_found_under_a_new_card_number():
    names = ["Built-in: Analog (hw:0,0)", "USB: Audio (hw:2,1)", "USB: Audio (hw:2,0)"]
    present = [Device(name, 48_000, 2, is_default=False) for name in names]
    assert choose("USB: Audio (hw:1,0)", present) == present[2]


def test_two_microphones_of_one_name_are_both_offered(system):
    system.plugged_in = system.listed = ["USB Mic", "Built-in", "USB Mic"]
    names = [device.name for device in devices()]
    assert names == ["USB Mic", "Built-in", "USB Mic #2"]
    assert [opened(system, name).number for name in names] == [0, 1, 2]


def test_playback_moves_to_what_is_left_after_unplugging(system):
    system.plugged_in.append("Headset")
    playback.play(np.zeros(160, np.float32))
    system.plugged_in.pop()
    playback.play(np.zeros(160, np.float32))
    assert [stream.name for stream in system.streams] == ["Headset", "Built-in"]


def test_faults_reach_callers_that_did_not_wait(system):
    system.plugged_in, faults, microphone = [], [], Microphone()
    playback.play(np.zeros(160, np.float32), faults.append)
    microphone.start()
    finish_tasks()
    assert "Nothing can be played" in str(*faults)
    assert not microphone.is_open
    with pytest.raises(SystemFault, match="No microphone was found"):
        microphone.drain()


def test_a_close_that_hangs_holds_up_no_caller(system, monkeypatch):
    system.may_close.clear()
    assert opened(system).active
    playback.stop()
    microphone = Microphone()
    microphone.start()
    assert (microphone.is_open, len(microphone.drain())) == (False, 0)
    monkeypatch.setattr(portaudio, "PATIENCE_S", 0)
    for call in (microphone.drain, microphone.open, devices):
        with pytest.raises(SystemFault, match="does not answer"):
            call()
    system.may_close.set()
    monkeypatch.setattr(portaudio, "PATIENCE_S", 20)
    finish_tasks()
    assert not any(stream.active for stream in system.streams)
    assert [thread.name for thread in system.threads] == ["sayso-sound"]


def test_an_overflow_is_told_once_with_the_sound_around_it(system):
    def lost_with(has_overflowed):
        system.streams[0].waiting.append((np.ones((160, 1), np.float32), has_overflowed))
        while not len(microphone.drain()):
            time.sleep(0.005)
        return microphone.lost_sound

    with Microphone() as microphone:
        assert system.streams[0].latency >= 0.25
        assert [lost_with(flag) for flag in (False, True, False)] == [False, True, False]
