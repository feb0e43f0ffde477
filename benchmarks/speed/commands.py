"""Each command as a whole process, with CAM++."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from statistics import median
from typing import IO

import psutil

from benchmarks.speed import figures
from benchmarks.speed.figures import Row, judged, median_s, megabytes, seconds, timed
from benchmarks.speed.material import LIVE_NAME, Material
from benchmarks.speed.talker import Talker
from sayso.cli.status import FOR_OUTCOME

HEADER = figures.HEADER
_SAYSO = (sys.executable, "-m", "sayso")
_PASSPHRASE = b"for the benchmark\n"


def rows(material: Material) -> Iterator[Row]:
    few, crowd = ("--vault", material.vault), ("--vault", material.crowd(1000))
    claims = material.claims[::3]
    verifying = [("verify", name, audio, "--text", text) for name, audio, text in claims]
    _run(*verifying[0], *few)  # the first use of a model file checks it
    yield timed("`sayso --help`", median_s(_run, ["--help"] * 5), 0.2)
    yield timed("`sayso verify`", median(seconds(_run, *call, *few) for call in verifying), 0.5)
    yield timed("The same among 1,000 people", median(seconds(_run, *call, *crowd) for call in verifying[:3]))
    yield from _vowels(material)
    yield from _ask(material, 0.4, "--no-window")
    yield from _ask(material, None)
    speaker, parcel = material.speakers[0], material.folder / "one.sayso-people"
    first, second = (("--vault", material.folder / name) for name in ("first.sayso", "second.sayso"))
    recordings = [path for path, _ in speaker.enrolment]
    for what, call in {
        "`sayso identify` among 1,000 people": ("identify", claims[0][1], *crowd),
        "`sayso people`, 1,000 of them": ("people", *crowd),
        "`sayso history`, 10,000 attempts": ("history", *crowd),
        "`sayso enroll` from files": ("enroll", speaker.name, *recordings, "--consent", *first),
        "`sayso export`, one person": ("export", parcel, *first),
        "`sayso import`, one person": ("import", parcel, *second),
        "`sayso demo`, printed": ("demo", "--no-window"),
    }.items():
        yield timed(what, seconds(_run, *call))
    yield from _batches(material)


def _run(*arguments: object) -> None:
    done = subprocess.run(
        [*_SAYSO, *map(str, arguments)], input=_PASSPHRASE, capture_output=True, check=False
    )
    if done.returncode not in FOR_OUTCOME.values():
        raise RuntimeError(done.stderr.decode())


def _vowels(material: Material) -> Iterator[Row]:
    (_, short_peak), (hour_s, hour_peak) = (_spot(material, minutes) for minutes in (6, 60))
    speed = 3600 / hour_s
    yield judged("`sayso vowels` on an hour", f"{speed:.0f}× real time", "≥ 300×", speed >= 300)
    peaks = f"{megabytes(short_peak)} and {megabytes(hour_peak)}"
    yield judged("Its memory on 6 and on 60 minutes", peaks, "within 5%", hour_peak <= 1.05 * short_peak)


def _spot(material: Material, minutes: int) -> tuple[float, int]:
    """The time and the peak of resident memory."""
    command = [*_SAYSO, "vowels", os.fspath(material.long_recording(minutes))]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.02)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, peak


def _ask(material: Material, most_s: float | None, *options: str) -> Iterator[Row]:
    command = [*_SAYSO, "ask", LIVE_NAME, *options, "--vault", os.fspath(material.vault)]
    to_prompt_s, to_verdict_s, accepted = [], [], 0
    with Talker() as talker:
        for _ in range(3):
            started = time.time()
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            ) as process:
                assert process.stdout
                to_prompt_s.append(answer_prompts(talker, process.stdout)[0] - started)
                to_verdict_s.append(time.time() - talker.last_sound_at)
                process.stdout.read()
            if process.returncode not in FOR_OUTCOME.values():
                raise subprocess.CalledProcessError(process.returncode, command)
            accepted += process.returncode == 0
    yield timed(
        f"`{' '.join(['sayso ask', *options])}`: from launch to listening", median(to_prompt_s), most_s
    )
    if options:  # the dialog shows its verdict for a moment before it prints it
        what = f"From the last word to the verdict ({accepted} of 3 accepted)"
        yield timed(what, median(to_verdict_s), 0.35)


def answer_prompts(talker: Talker, stdout: IO[str]) -> tuple[float, str]:
    """When the first sentence came, and the first line that was no sentence."""
    line, prompted_at = stdout.readline(), time.time()
    while line.startswith("prompt: "):
        talker.say(line.removeprefix("prompt: "))
        line = stdout.readline()
    return prompted_at, line


def _batches(material: Material) -> Iterator[Row]:
    speakers = material.speakers[:4]
    enrolment = [(one.name, *take) for one in speakers for take in one.enrolment]
    tests = [(one.name, *take) for one in speakers for take in one.takes]
    tables = {
        "enroll.tsv": [(*row, "enroll") for row in enrolment],
        "trials.tsv": [(one.name, *test[1:], "test") for test in tests for one in speakers],
        "corpus.tsv": [(*row, "enroll") for row in enrolment] + [(*row, "test") for row in tests],
    }
    for name, table in tables.items():
        lines = ["\t".join(map(str, row)) for row in [("speaker", "audio", "text", "role"), *table]]
        (material.folder / name).write_text("\n".join(lines), encoding="utf-8")
    enrol, trials, corpus = (material.folder / name for name in tables)
    size = f"{len(speakers)} speakers and {len(tests)} tests"
    yield timed(f"`sayso score`, {size}", seconds(_run, "score", enrol, trials))
    report = material.folder / "report.html"
    yield timed("`sayso evaluate` on the same", seconds(_run, "evaluate", corpus, "--report", report))
