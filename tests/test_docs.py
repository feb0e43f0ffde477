"""The manual's links lead somewhere, its commands parse, and its examples run.

Python blocks run unless `<!-- sketch -->` stands above them; shell blocks run if `<!-- run -->` does.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.cli.parser import parse
from sayso.models.demo_voices import demo_voices
from tests.support import ROOT

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL]

BLOCK = re.compile(r"^(?:<!-- (\w+) -->\n+)?```(\w*)\n(.*?)^```$", re.M | re.S)
LINK = re.compile(r"\]\(([^)\s]+)\)")
PATH = re.compile(r"(?:`|^|\s)((?:core|desktop|resources|tests|packaging|benchmarks)/[\w./-]*[\w/])[`\s]")
COMMAND = re.compile(r"(?:^\s*|(?:if|!|&&|\|\||;|\$\()\s*)(?:sayso|packaging/start) ([^\n|&;<>)#]*)", re.M)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [(mark, code) for mark, tag, code in BLOCK.findall(text_of(page)) if tag == language]


def shell_of(page):
    return [code for mark, code in blocks(page, "sh") if mark == "run"]


def commands_of(page):
    script = "".join(code for _, code in blocks(page, "sh")).replace("\\\n", " ")
    return [re.sub(r" 2$", "", command) for command in COMMAND.findall(script)]


def links_of(page):
    return [link for link in LINK.findall(BLOCK.sub("", text_of(page))) if "://" not in link]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", BLOCK.sub("", text_of(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def pages_with(find):
    return pytest.mark.parametrize("page", list(filter(find, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    """A working folder with the recordings that the examples name."""
    monkeypatch.chdir(tmp_path)
    ada, ben, stranger = demo_voices()
    takes = {"attempt": ada.tests[0], "stranger": stranger.tests[0]}
    for name, voice in (("ada", ada), ("ben", ben)):
        takes |= {f"{name}-{number}": take for number, take in enumerate(voice.enrolment, 1)}
    for stem, (audio, text) in takes.items():
        soundfile.write(f"{stem}.wav", read(audio), RATE)
        Path(f"{stem}.txt").write_text(text, encoding="utf-8")
    shutil.copytree(ada.tests[0][0].parent, "corpus")


def test_the_readme_leads_to_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links_of(README))


@pages_with(links_of)
def test_links_lead_somewhere(page):
    def is_sound(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    assert [link for link in links_of(page) if not is_sound(link)] == []


@pages_with(lambda page: PATH.search(text_of(page)))
def test_named_files_exist(page):
    assert [path for path in PATH.findall(text_of(page)) if not (ROOT / path).exists()] == []


@pages_with(commands_of)
def test_commands_parse(page):
    def parses(command):
        try:
            return callable(parse(shlex.split(command)).run)
        except SystemExit:
            return "--help" in command

    assert [command for command in commands_of(page) if not parses(command)] == []


@pages_with(lambda page: blocks(page, "python"))
def test_python_examples_run(page, example_files):
    names = {"__name__": "example"}
    for mark, source in blocks(page, "python"):
        code = compile(source, page.name, "exec")
        if mark != "sketch":
            exec(code, names)


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pages_with(shell_of)
def test_shell_examples_run(page, example_files, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for screen in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(screen, raising=False)
    command = ["bash", "-eo", "pipefail", "-c", "".join(shell_of(page))]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
