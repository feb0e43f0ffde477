"""`sayso kiosk` with CAM++, on a small screen with a few people and on a large one with many."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from benchmarks.speed.commands import answer_prompts
from benchmarks.speed.figures import Row, duration, megabytes
from benchmarks.speed.material import Material
from benchmarks.speed.talker import Talker
from sayso import Recognizer

HEADER = ("", "800×480, a few people", "3840×2160, 1,000 people")
_VISITS = 5


def rows(material: Material) -> Iterator[Row]:
    small = _session(material, material.vault, 800, 480)
    large = _session(material, material.crowd(1000), 3840, 2160)
    return ((what, small[what], large[what]) for what in small)


def _session(material: Material, original: Path, width: int, height: int) -> dict[str, str]:
    vault = shutil.copy(original, material.folder / f"kiosk-{width}.sayso")
    with Recognizer(vault, engine=material.engine) as recognizer:
        recognizer.operator.set_passphrase("for the benchmark")
    screens = material.folder / "screens.json"
    screens.write_text(json.dumps({"screens": [{"width": width, "height": height}]}))
    environment = os.environ | {"QT_QPA_PLATFORM": f"offscreen:configfile={screens}"}
    command = [sys.executable, "-m", "tests.support.kiosk_probe", "--vault", vault]
    to_prompt_s, to_verdict_s, accepted, started = [], [], 0, time.time()
    with (
        Talker() as talker,
        psutil.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
        ) as kiosk,
    ):
        kiosk.stdout.readline()
        ready_at, cpu_s = time.time(), sum(kiosk.cpu_times()[:2])
        for _ in range(_VISITS):
            pressed_at = time.time()
            print(file=kiosk.stdin, flush=True)
            prompted_at, line = answer_prompts(talker, kiosk.stdout)
            to_prompt_s.append(prompted_at - pressed_at)
            while json.loads(line)["reason"] == "close call":
                _, line = answer_prompts(talker, kiosk.stdout)
            to_verdict_s.append(time.time() - talker.last_sound_at)
            accepted += json.loads(line)["outcome"] == "accept"
            time.sleep(0.5)  # the next visitor steps up
        load = (sum(kiosk.cpu_times()[:2]) - cpu_s) / (time.time() - ready_at)
        resident = kiosk.memory_info().rss
        kiosk.stdin.close()
        kiosk.wait()
    return {
        "From launch to being able to listen": duration(ready_at - started),
        "From Space to the sentence": duration(median(to_prompt_s)),
        "From the last word to the JSON line": duration(median(to_verdict_s)),
        "Processor, with visitors in a row": f"{load:.0%} of a core",
        "Memory afterwards": megabytes(resident),
        "Accepted": f"{accepted} of {_VISITS}",
    }
