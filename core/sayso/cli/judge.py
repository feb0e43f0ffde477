"""`sayso verify` and `sayso identify`: judging recordings."""

from argparse import ArgumentParser, Namespace

from sayso.cli.access import bring_up_to_date, open_vault, rebuild_behind
from sayso.cli.parser import add_json, add_level, add_vault, user_path
from sayso.cli.status import Status
from sayso.cli.verdicts import report


def define_verify(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="who the speaker claims to be")
    parser.add_argument("file", metavar="FILE", type=user_path, help="the recording")
    parser.add_argument("--text", required=True, help="the words that the speaker was asked to say")
    add_level(parser)
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_verify)


def define_identify(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help="the recording, in any language")
    parser.add_argument("--text", help="the words that the speaker was asked to say, if any")
    add_level(parser)
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_identify)


def _verify(args: Namespace) -> Status:
    with open_vault(args, args.level) as recognizer:
        name = recognizer.person(args.name).person.name
        status = report(recognizer.verify(name, args.file, args.text), name, args.json)
        rebuild_behind(recognizer)
    return status


def _identify(args: Namespace) -> Status:
    with open_vault(args, args.level) as recognizer:
        bring_up_to_date(recognizer)
        ranking = recognizer.identify(args.file, args.text)
    return report(ranking, ranking.name, args.json)
