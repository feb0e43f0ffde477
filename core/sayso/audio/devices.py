"""Which microphones there are. They are known by name, because PortAudio's numbers change."""

import re
from collections import Counter
from dataclasses import dataclass

from sayso.audio import portaudio
from sayso.errors import SystemFault

_CARD_NUMBER = re.compile(r" \(hw:\d+(?=,)")  # ALSA's, which depends on the order of plugging in


@dataclass(frozen=True)
class Device:
    name: str  # unique: the second of two alike ends in " #2"
    rate: int
    channels: int
    is_default: bool


def inputs() -> dict[int, Device]:
    """By PortAudio's number. Other host APIs list the same devices again, and WASAPI is bound to a thread."""
    sounddevice = portaudio.library()
    try:
        host = sounddevice.query_hostapis(sounddevice.default.hostapi)
        listed = {index: sounddevice.query_devices(index) for index in host["devices"]}
    except sounddevice.PortAudioError as error:
        raise SystemFault(f"The sound system lists no devices: {error.args[0]}.") from error
    found, seen = {}, Counter[str]()
    for index, entry in listed.items():
        name, channels = entry["name"], entry["max_input_channels"]
        if channels > 0:
            seen[name] += 1
            found[index] = Device(
                name if seen[name] == 1 else f"{name} #{seen[name]}",
                round(entry["default_samplerate"]),
                channels,
                is_default=index == host["default_input_device"],
            )
    return found


def named(name: str | None, present: list[Device]) -> Device | None:
    """The device that a remembered name stands for. No name stands for the system's default."""
    if name is None:
        return max(present, key=lambda device: device.is_default, default=None)
    wanted = _CARD_NUMBER.sub("", name)
    alike = [device for device in present if _CARD_NUMBER.sub("", device.name) == wanted]
    return max(alike, key=lambda device: device.name == name, default=None)


def choose(name: str | None, present: list[Device]) -> Device:
    if device := named(name, present):
        return device
    if not present:
        raise SystemFault("No microphone was found. Plug one in, then try again.")
    names = ", ".join(f'"{device.name}"' for device in present)
    raise SystemFault(f'The microphone "{name}" is not connected or is busy. Plug it in, or choose {names}.')
