"""`sayso vowels`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from sayso.acoustic import labels
from sayso.acoustic.evidence import Segment
from sayso.audio.files import duration_s, read, read_blocks
from sayso.cli.output import note, print_json, print_row
from sayso.cli.parser import add_json, user_path
from sayso.cli.status import Status
from sayso.engine import Engine
from sayso.errors import InputError

_SUFFIXES = {"textgrid": ".TextGrid", "audacity": ".txt", "csv": ".csv"}
_PAPER_CLASSES = {"paper": 2, "paper4": 4}
_PAPER_LIMIT_S = 3600.0  # the published spotter holds a whole recording in memory


def define_vowels(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("items", metavar="FILE", nargs="+", help="recordings")
    add(
        "--spotter",
        choices=["network", *_PAPER_CLASSES],
        default="network",
        help="Sayso's network, which names each vowel, or the published HMMs with two or four classes",
    )
    add("--save", choices=list(_SUFFIXES), help="also write NAME.vowels.TextGrid, .txt or .csv for each")
    add("--out", type=user_path, metavar="FOLDER", help="where to save them (default: beside the recording)")
    add("--overwrite", action="store_true", help="replace such files if they exist")
    add_json(parser)
    parser.set_defaults(run=_vowels)


def _vowels(args: Namespace) -> Status:
    if args.out and not args.save:
        raise InputError("--out says where to save labels; say which kind with --save.")
    spot, status = _spotter(args.spotter), Status.OK
    found: list[dict[str, object]] = []
    if not args.json:
        print_row(["audio", "start", "end", "vowel"])
    for name in args.items:  # printed as typed, so that a caller can match rows to its own list
        audio = user_path(name)
        try:
            segments = spot(audio)
            if args.save:
                segments = list(segments)
                _save(audio, segments, args)
            for vowel in segments:
                start_s, end_s = round(vowel.start_s, 4), round(vowel.end_s, 4)
                if args.json:
                    found.append({"audio": name, "start": start_s, "end": end_s, "vowel": vowel.label})
                else:
                    print_row([name, start_s, end_s, vowel.label])
        except InputError as error:
            note(f"sayso: {error}")
            status = Status.BAD_INPUT
    if args.json:
        print_json(found)
    return status


def _spotter(name: str) -> Callable[[Path], Iterable[Segment]]:
    if name == "network":
        engine = Engine()
        return lambda audio: engine.spot_vowels(read_blocks(audio))
    from sayso.papers.spotter import Spotter

    spotter = Spotter.shipped(_PAPER_CLASSES[name])
    return lambda audio: [s for s in spotter.spot(read(audio, _PAPER_LIMIT_S)) if s.label == "vowel"]


def _save(audio: Path, segments: list[Segment], args: Namespace) -> None:
    # Not NAME.txt, which holds the recording's words, nor NAME.TextGrid, which may hold someone's annotation.
    path = (args.out or audio.parent) / f"{audio.stem}.vowels{_SUFFIXES[args.save]}"
    if path.exists() and not args.overwrite:
        raise InputError(f"{path} exists. Add --overwrite to replace it.")
    labels.write(path, {"vowels": segments}, duration_s(audio))
