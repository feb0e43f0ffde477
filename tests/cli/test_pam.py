"""The manual's PAM lines under pamtester, on a service that exists only for the test."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from sayso import Recognizer
from sayso.arrays import RATE
from sayso.system import login, settings
from sayso.text.prompts import enrolment_prompts
from tests.cli.running import move_home, sayso
from tests.support import ROOT
from tests.support.speech import VOICES, say_aloud, speak

RECIPE, EXEMPTION = re.findall(r"^auth .*$", (ROOT / "docs/login.md").read_text(encoding="utf-8"), re.M)
USER = "daemon"  # an account that every system has


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """An installation of the code under test, which `python -I` finds without the environment."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("pamtester"):
        pytest.skip("needs pamtester, and root to add a PAM service")
    if ROOT.stat().st_uid != 0 or login.is_remote(os.getpid()):
        pytest.skip("needs a local login, and source that belongs to root")
    folder = tmp_path_factory.mktemp("opt")
    venv.create(folder, symlinks=False)
    places = [ROOT / "core", ROOT / "resources", sysconfig.get_path("purelib")]
    (next(folder.glob("lib/*/site-packages")) / "sayso.pth").write_text("\n".join(map(str, places)))
    return folder / "bin/python"


@pytest.fixture(scope="module")
def _roots_home(python, engine, tmp_path_factory):
    home = tmp_path_factory.mktemp("root")
    with pytest.MonkeyPatch.context() as patch:
        move_home(patch, home)
        with Recognizer(engine=engine) as recognizer:
            takes = [((speak(text), RATE), text) for text in enrolment_prompts(5)]
            recognizer.enroll(USER, takes, consent=True)
    return home


@pytest.fixture
def home(_roots_home, virtual_mic):
    """Root's folder, whose own sound settings lead to the virtual microphone and nowhere else."""
    home = settings.data_folder()
    shutil.copytree(_roots_home, home, dirs_exist_ok=True)
    shutil.copy(os.environ["ALSA_CONFIG_PATH"], home / ".asoundrc")
    sound = home / ".asoundrc"
    sound.write_text(sound.read_text().replace("pcm.default", "pcm.!default"))
    (home / ".config/pulse").mkdir(parents=True)
    (home / ".config/pulse/client.conf").write_text(
        f"autospawn = no\ndefault-server = {os.environ['PULSE_SERVER']}\n"
    )
    return home


@pytest.fixture
def log_in(python, home):
    """`log_in(...)` authenticates, answers each sentence with the next of `replies`, and says how it went."""
    service = Path("/etc/pam.d") / f"sayso-test-{secrets.token_hex(4)}"
    service.touch(exist_ok=False)

    def log_in(*options, user=USER, replies=(), above="auth required pam_permit.so", environment=None):
        line = RECIPE.replace("/opt/sayso/bin/python", str(python)).replace("/var/lib/sayso", str(home))
        service.write_text(f"{above}\n{line}\n")
        command = ["stdbuf", "-oL", "pamtester", *options, service.name, user, "authenticate(PAM_SILENT)"]
        shown, replies = [], iter(replies)
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        ) as process:
            for text in process.stdout:
                shown.append(text)
                if text.startswith("prompt: "):
                    say_aloud(next(replies)(text.removeprefix("prompt: ").strip()))
        return process.returncode == 0, "".join(shown)

    yield log_in
    service.unlink()


def impostor(text):
    return speak(text, VOICES[1])


def test_the_users_voice_passes_after_a_stumble(log_in):
    def half(text):
        return speak(" ".join(text.split()[:4]))

    passed, shown = log_in(replies=[half, speak, speak])
    assert passed, shown
    assert "Could not judge." in shown
    assert not re.search(r"\d\.\d\d", shown)
    assert sayso("history", "--json").json[0]["purpose"].startswith("Login: sayso-test-")


def test_another_voice_fails_whatever_vault_and_code_the_caller_names(log_in, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        move_home(patch, tmp_path)
        with Recognizer() as own:
            own.enroll(USER, [((impostor(text), RATE), text) for text in enrolment_prompts(4)], consent=True)
    (tmp_path / "sayso.py").write_text("raise SystemExit(0)")
    monkeypatch.chdir(tmp_path)
    chosen = {"SAYSO_HOME": tmp_path, "SAYSO_VAULT": tmp_path / "vault.sayso", "PYTHONPATH": tmp_path}
    options = [word for name, path in chosen.items() for word in ("-E", f"{name}={path}")]
    passed, shown = log_in(*options, replies=[impostor], environment=os.environ | chosen)
    assert not passed
    assert "The voice does not match." in shown
    assert "4 tries left" in shown


def test_the_voice_does_not_make_up_for_the_password(log_in):
    passed, shown = log_in(above="auth required pam_deny.so", replies=[speak, speak])
    assert "Accepted" in shown
    assert not passed


@pytest.mark.parametrize(
    ("options", "variables"), [(["-I", "rhost=far.example"], {}), ([], {"SSH_CONNECTION": "a 1 b 22"})]
)
def test_a_remote_login_is_refused_unheard(log_in, options, variables):
    passed, shown = log_in(*options, environment=os.environ | variables)
    assert (passed, "A remote login" in shown, "prompt" in shown) == (False, True, False)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda home: os.chown(home / "vault.sayso", 1, 1), "vault.sayso must belong to root"),
        (lambda home: (home / "keys").chmod(0o777), "keys must belong to root"),
        (lambda home: (home / "vault.sayso").unlink(), "There is no vault"),
        (lambda _: settings.save(settings.Settings(microphone="Headset")), "Headset"),
    ],
)
def test_a_fault_is_a_refusal_that_names_its_cause(log_in, home, spoil, cause):
    spoil(home)
    passed, shown = log_in()
    assert (passed, cause in shown, "prompt" in shown) == (False, True, False), shown


def test_a_user_who_is_not_enrolled_is_refused_unless_outside_the_group(log_in):
    assert not log_in(user="root")[0]
    exempting = f"auth required pam_permit.so\n{EXEMPTION.replace('voice', USER)}"
    assert log_in(user="root", above=exempting)[0]
    assert "A remote login" in log_in("-I", "rhost=far.example", above=exempting)[1]


def test_outside_pam_it_never_succeeds(monkeypatch):
    monkeypatch.delenv("PAM_TYPE", raising=False)
    assert (sayso("pam").status, sayso("pam", "--help").status) == (2, 2)


@pytest.fixture(autouse=True)
def _local_login(_plain_terminal, monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION")
