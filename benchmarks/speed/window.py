"""The real window, with CAM++ and 1,000 people enrolled. `probe.py` works it from the inside."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np

from benchmarks.speed import figures
from benchmarks.speed.figures import Row, duration, judged, megabytes, timed
from benchmarks.speed.material import LIVE_NAME, Material
from benchmarks.speed.talker import Talker
from sayso.system import settings

HEADER = figures.HEADER


def rows(material: Material) -> Iterator[Row]:
    settings.save(replace(settings.load(), first_run_done=True))
    vault = {"SAYSO_VAULT": os.fspath(material.crowd(1000))}
    launches = [_launch(vault) for _ in range(3)]
    shown_s, ready_s = map(median, zip(*launches, strict=True))
    yield timed("From launch to the Verify page, its people listed", shown_s, 1.5)
    yield timed("From launch to being able to listen", ready_s, 1.5)
    shown_s, ready_s = _launch(vault | {"NUMBA_CACHE_DIR": os.fspath(material.folder / "no-kernels-yet")})
    yield timed("First launch, with no compiled kernels: to the page", shown_s, 1.5)
    yield timed("To being able to listen", ready_s, 15)
    yield from _session(vault, material)


def _events(environment: dict[str, str], *arguments: str) -> Iterator[dict[str, Any]]:
    command = [sys.executable, "-m", "benchmarks.speed.probe", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        assert process.stdout
        yield from map(json.loads, process.stdout)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def _launch(environment: dict[str, str]) -> tuple[float, float]:
    started = time.time()
    at = {event["event"]: event["at"] for event in _events(environment)}
    return at["shown"] - started, at["ready"] - started


def _session(environment: dict[str, str], material: Material) -> Iterator[Row]:
    attempts, others = [], {}
    with Talker() as talker:
        for event in _events(environment, LIVE_NAME, os.fspath(material.long_recording(6))):
            if event["event"] == "prompt":
                talker.say(event["text"])
            elif event["event"] == "verdict":
                attempts.append(event | {"wait_s": event["at"] - talker.last_sound_at})
            else:
                others[event["event"]] = event
    accepted = f"{sum(each['accepted'] for each in attempts)} of {len(attempts)} accepted"
    wait_s, computing_s = (median(each[key] for each in attempts) for key in ("wait_s", "computing_s"))
    yield timed(f"From the last word to the painted verdict ({accepted})", wait_s, 0.35)
    yield timed("Of that, after the wait for silence", computing_s, 0.05)
    frames_s = np.concatenate([each["frames_s"] for each in attempts])
    yield timed(
        f"A frame while listening, 99th percentile of {len(frames_s)}", np.quantile(frames_s, 0.99), 0.008
    )
    load = sum(each["cpu_s"] for each in attempts) / sum(each["listened_s"] for each in attempts)
    yield judged("Processor while listening", f"{load:.0%} of a core", "≤ 35%", load <= 0.35)
    losses, gap_s = sum(each["losses"] for each in attempts), max(each["gap_s"] for each in attempts)
    lost = f"{losses}; at most {duration(gap_s)} between blocks of 20 ms"
    yield judged("Sound lost by the microphone", lost, "none", not losses)
    idle = others["idle"]
    yield judged(
        "Processor when idle, afterwards", f"{idle['load']:.1%} of a core", "≤ 1%", idle["load"] <= 0.01
    )
    yield judged("Microphone when idle", "open" if idle["blocks"] else "closed", "closed", not idle["blocks"])
    yield judged("Memory when idle", megabytes(idle["resident"]), "≤ 480 MB", idle["resident"] <= 480e6)
    for page, time_s in others["pages"]["times_s"].items():
        yield timed(f"First visit to {page.title()}", time_s)
    yield timed("Explore analyses 6 minutes", others["explored"]["time_s"])
