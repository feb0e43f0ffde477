"""`sayso vowels`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from sayso.acoustic import labels
from sayso.acoustic.evidence import Segment
from sayso.arrays import Samples
from sayso.audio.files import duration_s, read, read_blocks
from sayso.cli.label_files import LabelFiles
from sayso.cli.output import note, print_json, print_row
from sayso.cli.parser import add_json, user_path, user_paths
from sayso.cli.status import Status
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.features.contours import HERTZ_COLUMNS, Contours, Measurement, Ranges

type _Spot = Callable[[Iterable[Samples]], Iterable[Segment]]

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
    add("--formants", action="store_true", help="add the columns pitch, f1, f2 and f3, in Hz")
    add("--save", choices=list(_SUFFIXES), help="also write NAME.vowels.TextGrid, .txt or .csv for each")
    add("--out", type=user_path, metavar="FOLDER", help="where to save them (default: beside the recording)")
    add("--overwrite", action="store_true", help="replace such files if they exist")
    add_json(parser)
    parser.set_defaults(run=_vowels)


def _vowels(args: Namespace) -> Status:
    if args.out and not args.save:
        raise InputError("--out says where to save labels; say which kind with --save.")
    spot, status = _spotter(args.spotter), Status.OK
    recordings = [named for item in args.items for named in _named(item)]
    paths = [audio for _, audio in recordings]
    saving = args.save and LabelFiles(paths, _SUFFIXES[args.save], args.out, args.overwrite)
    found: list[dict[str, object]] = []
    if not args.json:
        print_row(["audio", "start", "end", "vowel", *(HERTZ_COLUMNS if args.formants else ())])
    for name, audio in recordings:
        try:
            destination = saving.of(audio) if saving else None
            blocks = read_blocks(audio) if args.spotter == "network" else [read(audio, _PAPER_LIMIT_S)]
            measured = _measured(spot, blocks) if args.formants else None
            segments = spot(blocks) if measured is None else measured
            if destination:
                segments = list(segments)
                labels.write(destination, {"vowels": segments}, duration_s(audio), measured=measured)
            for vowel in segments:
                start_s, end_s = round(vowel.start_s, 4), round(vowel.end_s, 4)
                row: dict[str, object] = {"audio": name, "start": start_s, "end": end_s, "vowel": vowel.label}
                row |= measured[vowel].whole_hertz() if measured else {}
                if args.json:
                    found.append(row)
                else:
                    print_row("" if cell is None else cell for cell in row.values())
        except InputError as error:
            note(f"sayso: {error}")
            status = Status.BAD_INPUT
    if args.json:
        print_json(found)
    return status


def _named(item: str) -> list[tuple[str, Path]]:
    """A file's name is printed as typed, so that a caller can match rows to its own list."""
    return [(item if path == user_path(item) else str(path), path) for path in user_paths([item])]


def _spotter(name: str) -> _Spot:
    if name == "network":
        return Engine().spot_vowels
    from sayso.papers.spotter import Spotter

    spotter = Spotter.shipped(_PAPER_CLASSES[name])
    return lambda blocks: [s for whole in blocks for s in spotter.spot(whole) if s.label == "vowel"]


def _measured(spot: _Spot, blocks: Iterable[Samples]) -> dict[Segment, Measurement]:
    contours = Contours(Ranges())
    vowels = list(spot(contours.passing(blocks)))
    return {vowel: contours.measurement(vowel.start_s, vowel.end_s) for vowel in vowels}
