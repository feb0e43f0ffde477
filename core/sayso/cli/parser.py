"""The list of commands, and the flags that they share.

To add a command, list it in COMMANDS and write `define_<command>(parser)` in the module named there. That
function adds the arguments and calls `parser.set_defaults(run=...)` with a function from the parsed
arguments to a Status. A list of files or names is called `items`. A module is imported only when its
command is used, which keeps `sayso --help` quick.
"""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Collection, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from sayso.cli.output import plain
from sayso.cli.status import Status
from sayso.errors import InputError
from sayso.system import paths

COMMANDS = {  # command: (module, summary)
    "demo": ("demo", "see Sayso at work on bundled synthetic voices"),
    "enroll": ("enroll", "enrol a person, from recordings or at the microphone"),
    "ask": ("ask", "challenge a person to read a new sentence aloud"),
    "kiosk": ("kiosk", "run a full-screen check-in desk"),
    "pam": ("pam", "ask for a spoken sentence at a login, when pam_exec runs it"),
    "verify": ("judge", "judge whether a recording is this person saying these words"),
    "identify": ("judge", "name the speaker of a recording"),
    "vowels": ("vowels", "find the vowels in recordings"),
    "score": ("score", "judge a table of claims, leaving your vault alone"),
    "evaluate": ("evaluate", "measure error rates on a corpus, and write a report"),
    "papers": ("papers", "rerun the two papers' experiments on a corpus"),
    "people": ("people", "list, show, rename, delete or unlock people"),
    "history": ("history", "list past attempts"),
    "export": ("transfer", "write people to a file, under a passphrase"),
    "import": ("transfer", "read people from such a file"),
    "settings": ("settings", "show or change the level, the microphone and the operator passphrase"),
    "model": ("model", "show, download, install or remove the neural voice model"),
    "devices": ("devices", "list the microphones"),
    "doctor": ("doctor", "check the set-up, and say what to fix"),
    "calibrate": ("calibrate", "refit the thresholds to your own recordings"),
    "train": ("train", "rebuild the shipped models"),
    "completion": ("completion", "print a tab-completion script for your shell"),
}
_GATES = ("ask", "pam", "verify", "identify")
_LEVELS = ("convenient", "standard", "strict")
_AS_GOOD_AS_ENDLESS = 10**9  # a count that SQLite and slices can still take
_DESCRIPTION = (
    "Sayso hears whether the right person says the right words.\nWith no command it opens the window."
)
_EPILOG = """exit status:
  0  accepted or done       2  wrong call or bad input   4  locked out
  1  rejected or unknown    3  could not judge           5  microphone or system fault"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        raise InputError(plain(message))


def parse(argv: Sequence[str]) -> Namespace:
    parser = build_parser(argv)
    if argv and argv[-1] == "--":  # argparse would drop it, and `sayso ask -- "$name"` then ask for anyone
        parser.error("nothing follows --")
    try:
        args, rest = parser.parse_known_args(argv)
    except SystemExit:
        # `sayso ask "$name" && ./deploy` must not deploy for someone who gives --help as their name.
        if set(argv) & set(_GATES):
            raise SystemExit(Status.BAD_INPUT) from None
        raise
    if args.subcommand == "ask" and args.name is None:
        _refuse_options_as_names(argv[argv.index("ask") :])
    # argparse ends a list at the first flag, and people type `sayso enroll Ada --consent *.wav`.
    if "items" in args and not any(word.startswith("-") for word in rest):
        args.items = [*args.items, *rest]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def _refuse_options_as_names(words: Sequence[str]) -> None:
    """In `sayso ask "$name"`, one word must not be able to choose a stranger's vault or a lower level."""
    for option, joined, _ in (word.partition("=") for word in words):
        if joined and option in ("--vault", "--level"):
            raise InputError(f"With no NAME, write {option} and its value as two words, without the =.")


def build_parser(wanted: Collection[str]) -> ArgumentParser:
    """A parser that knows every command by name, and the arguments of those among `wanted`."""
    parser = _Parser(
        "sayso",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", dest="run", action="store_const", const=_version, help="show the version"
    )
    add_vault(parser)
    parser.set_defaults(run=_window, vault=None, json=False)
    commands = parser.add_subparsers(title="commands", dest="subcommand", metavar="COMMAND", prog="sayso")
    for name, (module, summary) in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
        if name in wanted:
            getattr(import_module(f"sayso.cli.{module}"), f"define_{name}")(command)
    return parser


# These two have no default of their own, so that a subcommand does not undo what was given before its name.
def add_vault(parser: ArgumentParser) -> None:
    explanation = "the vault file (default: SAYSO_VAULT, else the one in your data folder)"
    parser.add_argument("--vault", type=user_path, default=SUPPRESS, metavar="FILE", help=explanation)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", default=SUPPRESS, help="print the result as JSON")


def add_actions(parser: ArgumentParser) -> Callable[[str, object, str], ArgumentParser]:
    """For a command with actions. Returns a function from (name, value of `act`, summary) to an action."""
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    add_json(parser)
    add_vault(parser)

    def add(name: str, act: object, summary: str) -> ArgumentParser:
        action = actions.add_parser(name, help=summary, allow_abbrev=False)
        add_json(action)
        add_vault(action)
        action.set_defaults(act=act)
        return action

    return add


def add_level(parser: ArgumentParser) -> None:
    explanation = "let in at most 1 impostor in 100, 1,000 or 10,000"
    parser.add_argument("--level", choices=_LEVELS, help=explanation)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a whole number above zero")
    return min(int(text), _AS_GOOD_AS_ENDLESS)


def user_path(text: str) -> Path:
    if not text:  # an unset variable, which Path would take for the working folder
        raise ArgumentTypeError("the path is empty")
    return paths.user_path(text)


def user_paths(items: Iterable[str]) -> list[Path]:
    """A list of files, with the patterns in it expanded, as some shells leave them."""
    return [path for item in items for path in paths.matching_paths(item)]


def _version(_: Namespace) -> Status:
    from importlib.metadata import version

    print(f"sayso {version('sayso')}")
    return Status.OK


def _window(args: Namespace) -> Status:
    from sayso.cli.window import open_window

    return open_window(args.vault)
