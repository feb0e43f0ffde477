"""Time Sayso through the library, the command line and the window, and print Markdown tables."""

import os
import sys
import tempfile
import time
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from benchmarks.speed.material import Material
from sayso.models import voice_model

SECTIONS = {  # module: heading
    "library": "Library",
    "kernels": "HMM kernels",
    "commands": "Command line",
    "window": "Window",
    "explore": "Explore",
    "kiosk": "Kiosk",
    "growth": "At ten times the size",
    "papers": "The Papers page",
}


def main() -> None:
    parser = ArgumentParser("benchmarks/run", description=__doc__)
    parser.add_argument("corpus", type=Path, help="recordings with their words, as for `sayso evaluate`")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    args = parser.parse_args()
    model = voice_model.current()
    if model is None:
        parser.error("This needs CAM++: run `sayso model download`, or set SAYSO_VOICE_MODEL.")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("SAYSO_VAULT", None)
        os.environ.update(
            SAYSO_HOME=folder,
            SAYSO_VOICE_MODEL=str(model.resolve()),
            PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring",
        )
        material = Material(args.corpus, Path(folder), model)
        for name in args.only:
            started = time.monotonic()
            section = import_module(f"benchmarks.speed.{name}")
            print(f"## {SECTIONS[name]}\n\n{_line(section.HEADER)}\n|{'---|' * len(section.HEADER)}")
            for cells in section.rows(material):
                print(_line(cells), flush=True)
            print(flush=True)
            print(f"({name}: {time.monotonic() - started:.0f} s)", file=sys.stderr)


def _line(cells: tuple[str, ...]) -> str:
    return f"| {' | '.join(cells)} |"


main()
