"""`sayso devices`."""

from argparse import ArgumentParser, Namespace

from sayso.audio.devices import named
from sayso.audio.microphone import devices
from sayso.cli.output import fields_of, note, print_json, print_table
from sayso.cli.parser import add_json
from sayso.cli.status import Status
from sayso.system import settings


def define_devices(parser: ArgumentParser) -> None:
    parser.epilog = "Choose one with: sayso settings --microphone NAME"
    add_json(parser)
    parser.set_defaults(run=_devices)


def _devices(args: Namespace) -> Status:
    chosen, found = settings.load().microphone, devices()
    used = named(chosen, found)
    if args.json:
        print_json([fields_of(device) | {"in_use": device == used} for device in found])
    elif found:
        rows = ([d.name, f"{d.rate} Hz", d.channels, "yes" if d == used else ""] for d in found)
        print_table(["microphone", "rate", "channels", "in use"], rows)
    if not found:
        note("No microphone was found. Plug one in; recordings can be judged without one.")
    return Status.OK
