"""What a vault must come through: `python -m tests.vault.ordeals ORDEAL FOLDER ROUNDS`.

Each ordeal forks its victims from this small process, which pytest's own, with its threads, cannot safely do.
The engine has met every take before the first fork, so the victims spend their time on the vault.
"""

import gc
import json
import multiprocessing
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from sayso import Recognizer
from sayso.errors import InputError, LockedOut, SystemFault
from sayso.models.demo_voices import demo_voices
from sayso.system import settings
from sayso.vault import export_file, schema
from sayso.vault.locks import FAILURES_ALLOWED
from tests.support.vaults import enrolment_of, remembered, remembering_engine, run_sql

FORK = multiprocessing.get_context("fork")
# A child that collects its parent's old decoders would wait for threads that it does not have.
os.register_at_fork(before=gc.collect)
PASSPHRASE = "correct horse"
HER, HIM = demo_voices()[:2]
export_file.stretch = cache(export_file.stretch)
ENGINE = remembering_engine()
ENGINE.hear = remembered(ENGINE.hear, lambda samples: hash(samples.tobytes()))


def opened(path):
    return Recognizer(path, engine=ENGINE)


def contents(path):
    """Everybody's takes, once the file is known to be sound and everybody in it to have a voiceprint."""
    with opened(path) as recognizer:
        assert recognizer.outdated() == 0
        found = {person.name: enrolment_of(recognizer, person.name) for person in recognizer.people()}
    assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
    counts = [run_sql(path, f"SELECT count(*) FROM {table}")[0][0] for table in ("takes", "voiceprints")]
    assert counts == [sum(map(len, found.values())), len(found)]
    return found


class Change:
    """One change to a vault that holds Ada, with the states that it may leave if it is cut short."""

    preamble_bytes = 200_000  # of log: more than any small write that comes before that of a person

    def __init__(self, start, act):
        self._start, self._act = start, act
        trial = self.fresh_vault(start.with_name("trial"))
        began = time.perf_counter()
        self.apply(trial)
        self.duration_s = time.perf_counter() - began
        self.before, self.after = contents(start), contents(trial)

    def fresh_vault(self, path):
        return shutil.copy(self._start, path)

    def apply(self, path):
        with opened(path) as recognizer:
            self._act(recognizer)

    def left_in(self, path):
        found = contents(path)
        for name in self.before | self.after | found:
            assert found.get(name) in (self.before.get(name), self.after.get(name)), f"{name} is in pieces"
        return "before" if found == self.before else "after" if found == self.after else "between people"


class Migration(Change):
    """Opening a vault of format 1 beside a calibration. The next opening finds all that it held."""

    preamble_bytes = 0

    def __init__(self, folder):
        source = Path(__file__).with_name("format-1")
        shutil.copytree(source / "keys", settings.keys_folder(), dirs_exist_ok=True)
        self._start, self._act = source / "vault.sayso", lambda vault: None
        trial = self.fresh_vault(folder / "trial")
        began = time.perf_counter()
        self.apply(trial)
        self.duration_s = time.perf_counter() - began
        self._whole = self._contents(trial)

    def fresh_vault(self, path):
        shutil.copy(self._start.with_name("site-calibration.json"), settings.calibration_path())
        return super().fresh_vault(path)

    def left_in(self, path):
        ((version,),) = run_sql(path, "PRAGMA user_version")
        assert version == 1 or run_sql(path, "SELECT calibrated FROM vault") == [(1,)]
        assert self._contents(path) == self._whole
        return "after" if version == schema.FORMAT else "before"

    def _contents(self, path):
        with opened(path) as vault:
            attempts = [replace(attempt, attempt_id="") for attempt in vault.history()]
            found = attempts, vault.person("Zoë"), vault.level, vault.calibration
        assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
        assert json.loads(settings.calibration_path().read_bytes())["cohort"] == {}
        settings.calibration_path().unlink()
        return found


def changes(folder):
    start, export = folder / "start", folder / "export"
    with opened(start) as recognizer, opened(folder / "elsewhere") as elsewhere:
        recognizer.enroll("Ada", HER.enrolment, consent=True)
        elsewhere.enroll("Ada", HIM.enrolment, consent=True)
        elsewhere.enroll("Bob", HER.enrolment, consent=True)
        elsewhere.export_people(export, PASSPHRASE)
    return {
        "enrolment": Change(start, lambda vault: vault.enroll("Bob", HIM.enrolment, consent=True)),
        "deletion": Change(start, lambda vault: vault.delete("Ada")),
        "import": Change(start, lambda vault: vault.import_people(export, PASSPHRASE, existing="replace")),
        "migration": Migration(folder),
    }


def logged_bytes(path):
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").stat().st_size
    return 0


def kills(folder, rounds):
    """Half come at any moment, and half just as the writing starts. A late one does not count."""
    rng, tally, kinds = random.Random(0), Counter(), list(changes(folder).items())
    while tally.total() < rounds:
        kind, change = kinds[tally.total() % len(kinds)]
        path = change.fresh_vault(folder / "victim")
        (victim := FORK.Process(target=change.apply, args=[path])).start()
        if tally.total() % 2:
            time.sleep(change.duration_s * rng.uniform(0, 1.5))
        else:
            while victim.is_alive() and logged_bytes(path) <= change.preamble_bytes:
                time.sleep(1e-4)
            time.sleep(10 ** rng.uniform(-5, -1))
        victim.kill()
        victim.join()
        state = change.left_in(path)
        if victim.exitcode == -signal.SIGKILL:
            tally[kind, state] += 1
        else:
            assert (victim.exitcode, state) == (0, "after")
    return tally


def full_disk(folder, rounds):
    """No file may grow past a size, which is raised from nothing to more than the change needs."""

    def apply_within(change, path, size):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        try:
            change.apply(path)
        except SystemFault as fault:
            sys.exit(5 if "is full" in str(fault) else str(fault))

    tally = Counter()
    for kind, change in changes(folder).items():
        most = 3 * (folder / "start").stat().st_size
        for step in range(rounds):
            path = change.fresh_vault(folder / "victim")
            (
                victim := FORK.Process(target=apply_within, args=[change, path, most * step // (rounds - 1)])
            ).start()
            victim.join()
            state = change.left_in(path)
            assert victim.exitcode == 5 or (victim.exitcode, state) == (0, "after")
            tally[kind, "refused" if victim.exitcode else "done"] += 1
        assert tally[kind, "refused"]
        assert tally[kind, "done"]
    return tally


def eight_writers(folder, rounds):
    """They race to make the vault, enrol, judge files, delete, and answer challenges, beside a window."""
    path, barrier = folder / "shared", FORK.Barrier(8)
    with opened(folder / "alone") as recognizer:
        recognizer.enroll("Ada", HER.enrolment, consent=True)
        recognizer.verify("Ada", *HIM.tests[0])
        whole = enrolment_of(recognizer, "Ada")

    def enrol(number):
        with opened(path) as recognizer:
            for name in (f"Kept {number}", f"Gone {number}"):
                recognizer.enroll(name, HER.enrolment, consent=True)

    def judge(number):
        for _ in range(rounds):
            with opened(path) as recognizer:
                recognizer.verify(f"Kept {number}", *HIM.tests[0])
        with opened(path) as recognizer:
            recognizer.delete(f"Gone {number}")

    def guess(_):
        with opened(path) as recognizer, suppress(LockedOut):
            recognizer.challenge("Kept 0").answer(HIM.tests[0][0])

    def answer_the_same(_):
        with opened(path) as recognizer, suppress(InputError):
            recognizer.resume_challenge(shared_id).answer(HIM.tests[0][0])

    def at_the_signal(job, number):
        barrier.wait()
        job(number)

    def together(job):
        writers = [FORK.Process(target=at_the_signal, args=[job, number]) for number in range(8)]
        for writer in writers:
            writer.start()
        for writer in writers:
            writer.join()
        assert [writer.exitcode for writer in writers] == [0] * 8

    together(enrol)
    command = [sys.executable, "-m", "tests.vault.window_writer", path]
    pipes, offscreen = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE), {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, **pipes, text=True, env=os.environ | offscreen) as window:
        in_window = {window.stdout.readline().strip()}
        together(judge)
        together(guess)
        with opened(path) as recognizer:
            shared_id = recognizer.challenge("Kept 2").id
        together(answer_the_same)
        window.stdin.close()
        in_window.update(window.stdout.read().split())
    assert window.returncode == 0
    assert contents(path) == {f"Kept {number}": whole for number in range(8)}

    def kind(attempt):
        if attempt.live:
            return f"{attempt.name}, {'locked out' if attempt.reason == 'locked out' else 'judged'}"
        return "window" if attempt.attempt_id in in_window else attempt.name

    with opened(path) as recognizer:
        tally = Counter(map(kind, recognizer.history()))
        assert recognizer.standing("Kept 2").failures == 1
    live = {
        "Kept 0, judged": FAILURES_ALLOWED,
        "Kept 0, locked out": 8 - FAILURES_ALLOWED,
        "Kept 2, judged": 1,
    }
    assert tally == {f"Kept {number}": rounds for number in range(8)} | live | {"window": len(in_window)}, (
        tally
    )
    return tally


if __name__ == "__main__":
    ordeal = {each.__name__: each for each in (kills, full_disk, eight_writers)}[sys.argv[1]]
    print(*sorted(ordeal(Path(sys.argv[2]), int(sys.argv[3])).items()), sep="\n")
