"""Trying each part of the set-up for real, and saying what to fix."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from sayso.arrays import RATE
from sayso.audio.microphone import Microphone, level_db
from sayso.engine import Engine
from sayso.errors import SaysoError
from sayso.models import voice_model
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso.system import screen

type State = Literal["ok", "note", "fault"]  # a note is worth knowing, but nothing is broken
type _Answer = tuple[State, str]

_LISTEN_S = 1.0
_LOUD_ROOM_DB = -35.0
_SHIPPED = "The shipped thresholds are in use."


@dataclass(frozen=True)
class Finding:
    topic: str
    state: State
    message: str  # what was found and, unless all is well, what to do


def examine(vault_path: Path, microphone: str | None) -> Iterator[Finding]:
    """One finding for each part. One part's fault does not hide the others."""
    yield _finding("recognition", _recognition)
    yield _finding("neural model", _neural_model)
    yield from _examine_vault(vault_path)
    yield _finding("microphone", partial(_microphone, microphone))
    yield _finding("window", _window)


def _finding(topic: str, check: Callable[[], _Answer]) -> Finding:
    try:
        return Finding(topic, *check())
    except SaysoError as error:
        return Finding(topic, "fault", str(error))


def _examine_vault(path: Path) -> Iterator[Finding]:
    if not path.exists():
        yield Finding("vault", "note", f"There is none yet at {path}. Enrolling someone makes it.")
        yield Finding("calibration", "ok", _SHIPPED)
        return
    try:
        recognizer = Recognizer(path, engine=Engine())
    except SaysoError as error:
        yield Finding("vault", "fault", str(error))
        yield Finding("calibration", "note", "It is kept in the vault, which does not open.")
        return
    checks = {"vault": _vault, "calibration": _calibration, "passphrase": _passphrase, "backup": _backup}
    with recognizer:
        for topic, check in checks.items():
            yield _finding(topic, partial(check, recognizer))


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


def _vault(recognizer: Recognizer) -> _Answer:
    contents = f"{len(recognizer.people()):,} enrolled, level {recognizer.level}"
    return "ok", f"{recognizer.vault_path}: {contents}. Its key: {recognizer.key_place}."


def _calibration(recognizer: Recognizer) -> _Answer:
    if recognizer.calibration is None:
        return "ok", _SHIPPED
    notice = recognizer.calibration_notice
    return ("note", notice) if notice else ("ok", "Your own is in use.")


def _passphrase(recognizer: Recognizer) -> _Answer:
    if not recognizer.operator.has_passphrase:
        return "ok", "None is set, so whoever uses this account can manage the vault."
    if not recognizer.operator.has_recovery_code:
        return "note", "It has no recovery code. To get one, run `sayso settings --passphrase set`."
    return "ok", "One is set, with a recovery code."


def _backup(recognizer: Recognizer) -> _Answer:
    if made_at := recognizer.last_backup:
        return "ok", f"Everyone was last exported on {made_at.astimezone():%Y-%m-%d}."
    return "note", "None has been made. `sayso export FILE` makes one."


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
