"""The manual's web application, as written, in separate worker processes that share one vault."""

import io
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import av
import pytest

from sayso import Recognizer
from sayso.arrays import RATE
from sayso.text.prompts import enrolment_prompts
from tests.support import ROOT
from tests.support.speech import VOICES, speak

PAGE = (ROOT / "docs" / "web.md").read_text(encoding="utf-8")


class Unseekable(io.BytesIO):
    def seekable(self):
        return False


def webm(samples):
    """As a browser records it: Opus at 48 kHz, written as a stream, so with no length in its header."""
    file = Unseekable()
    with av.open(file, "w", "webm", options={"live": "1"}) as container:
        stream = container.add_stream("libopus", 48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.sample_rate = RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


class Worker:
    def __init__(self, process):
        self.process = process
        self.port = int(process.stdout.readline().rpartition(":")[2])

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def post(self, path, body=None, headers=None):
        status, text = self.request("POST", path, body, headers)
        return {"status": status, **json.loads(text)}

    def read(self, sentence, voice=VOICES[0]):
        """Answer a sentence, and any that follows a close call."""
        while "text" in sentence:
            sentence = self.post(f"/answer?{sentence['id']}", webm(speak(sentence["text"], voice)))
        return sentence


@pytest.fixture(scope="module")
def site(engine, tmp_path_factory):
    """The vault, and two workers to whom Zoë is signed in."""
    folder = tmp_path_factory.mktemp("site")
    for name, language in (("app.py", "python"), ("index.html", "html")):
        (folder / name).write_text(re.search(f"```{language}\n(.*?)```", PAGE, re.S)[1], encoding="utf-8")
    environment = os.environ | {"REMOTE_USER": "zoë", "SAYSO_VAULT": str(folder / "vault.sayso")}
    environment["PYTHONIOENCODING"] = "utf-8"
    with ExitStack() as stack:
        recognizer = stack.enter_context(Recognizer(folder / "vault.sayso", engine=engine))
        for name, voice in zip(("Zoë", "Eve"), VOICES, strict=False):
            takes = [((speak(text, voice), RATE), text) for text in enrolment_prompts(5)]
            recognizer.enroll(name, takes, consent=True)
        processes = []
        for _ in range(2):
            command = [sys.executable, folder / "app.py", "0"]
            processes.append(
                stack.enter_context(
                    subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
                )
            )
            stack.callback(processes[-1].terminate)
        yield recognizer, *map(Worker, processes)


@pytest.fixture(autouse=True)
def _isolated_test(site):
    """These tests share one home, and so one vault's key."""
    site[0].unlock("Zoë")


def test_one_worker_draws_the_sentence_and_another_judges_it(site):
    recognizer, first, second = site
    assert "MediaRecorder" in first.request("GET", "/")[1]
    reply = second.read(first.post("/challenge"))
    assert (reply["outcome"], set(reply)) == ("accept", {"status", "outcome", "message"})
    attempt = recognizer.history()[0]
    assert (attempt.name, attempt.purpose) == ("Zoë", "Web sign-in")
    assert second.process.stdout.readline() == f"confirmed zoë in attempt {attempt.attempt_id}\n"


def test_an_upload_sent_to_both_workers_is_judged_once(site):
    recognizer, *workers = site
    sentence, before = workers[0].post("/challenge"), len(recognizer.history())
    upload = webm(speak(sentence["text"], VOICES[1]))
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda worker: worker.post(f"/answer?{sentence['id']}", upload), workers)
    refused, judged = sorted(replies, key=lambda reply: -reply["status"])
    assert (refused["status"], judged["outcome"]) == (400, "reject")
    assert "4 tries left" in judged["message"]
    assert len(recognizer.history()) == before + 1


def test_a_sentence_drawn_for_another_person_is_refused(site):
    recognizer, first, _ = site
    challenge = recognizer.challenge("Eve")
    reply = first.read({"id": challenge.id, "text": challenge.text}, VOICES[1])
    assert reply == {"status": 400, "message": "That sentence was drawn for someone else."}


def test_bad_requests_are_refused(site):
    _, first, second = site
    assert second.post(f"/answer?{first.post('/challenge')['id']}", b"not sound")["status"] == 400
    assert second.post("/answer?no-such-id", b"")["status"] == 400
    assert second.post("/answer?x", headers={"Content-Length": "3000000"})["status"] == 413
    assert second.post("/elsewhere")["status"] == 404
