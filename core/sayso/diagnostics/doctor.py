"""Trying each part of the set-up for real, and saying what to fix."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from sayso.arrays import RATE
from sayso.audio.microphone import Microphone, level_db
from sayso.engine import Engine
from sayso.errors import SaysoError
from sayso.models import voice_model
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso.system import screen, settings

State: TypeAlias = Literal["ok", "note", "fault"]  # a note is worth knowing, but nothing is broken
_Answer: TypeAlias = tuple[State, str]

_LISTEN_S = 1.0
_LOUD_ROOM_DB = -35.0


@dataclass(frozen=True)
class Finding:
    topic: str
    state: State
    message: str  # what was found and, unless all is well, what to do


def examine(vault_path: Path, microphone: str | None) -> Iterator[Finding]:
    """One finding for each part. Nothing is changed, and one part's fault does not hide the others."""
    checks: dict[str, Callable[[], _Answer]] = {
        "recognition": _recognition,
        "neural model": _neural_model,
        "calibration": _calibration,
        "vault": partial(_vault, vault_path),
        "microphone": partial(_microphone, microphone),
        "window": _window,
    }
    for topic, check in checks.items():
        try:
            state, message = check()
        except SaysoError as error:
            state, message = "fault", str(error)
        yield Finding(topic, state, message)


def _recognition() -> _Answer:
    owner, other, _ = demo_voices()
    with Recognizer.throwaway(engine=Engine()) as recognizer:
        recognizer.enroll(owner.name, owner.enrolment, consent=True)
        verdicts = [recognizer.score(owner.name, *voice.tests[0]) for voice in (owner, other)]
    if [verdict.outcome for verdict in verdicts] != ["accept", "reject"]:
        return "fault", "The built-in models misjudge the demo voices. Install Sayso again."
    return "ok", "The built-in models accept the right demo voice and reject another."


def _neural_model() -> _Answer:
    if path := voice_model.current():
        return "ok", f"In use: {path}."
    return "note", "Not in use. Sayso works without it, and errs less with it: see `sayso model`."


def _calibration() -> _Answer:
    path = settings.calibration_path()
    if not path.exists():
        return "ok", "The shipped thresholds are in use."
    Engine().warm_up()
    return "ok", f"Your own is in use: {path}."


def _vault(path: Path) -> _Answer:
    if not path.exists():
        return "note", f"There is none yet at {path}. Enrolling someone makes it."
    with Recognizer(path, engine=Engine()) as recognizer:
        enrolled, level = len(recognizer.people()), recognizer.level
        return "ok", f"{path}: {enrolled:,} enrolled, level {level}. Its key: {recognizer.key_place}."


def _microphone(name: str | None) -> _Answer:
    samples = np.zeros(0, np.float32)
    with Microphone(name) as microphone:
        while len(samples) < _LISTEN_S * RATE:
            time.sleep(0.05)
            samples = np.concatenate([samples, microphone.drain()])
    if microphone.losses:
        return "note", "Some of its sound was lost. Close programs that keep this machine busy."
    if not samples.any():
        return "note", "It gave only silence. Check that it is not muted, and that Sayso may use it."
    level = level_db(samples)
    if level > _LOUD_ROOM_DB:
        return "note", f"It hears {level:.0f} dB. If nobody spoke, find a quieter place or lower its gain."
    return "ok", f"It works, and hears {level:.0f} dB in the background."


def _window() -> _Answer:
    if not screen.has_screen():
        return "note", "There is no screen, so `sayso ask` and `sayso demo` use the terminal."
    if remedy := screen.missing_libraries():
        return "fault", remedy
    return "ok", "There is a screen."
