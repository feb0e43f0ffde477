"""`sayso doctor`."""

from argparse import ArgumentParser, Namespace

from sayso.cli.access import vault_path
from sayso.cli.output import print_json, say
from sayso.cli.parser import add_json, add_vault
from sayso.cli.status import Status
from sayso.diagnostics import doctor
from sayso.system import settings


def define_doctor(parser: ArgumentParser) -> None:
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_doctor)


def _doctor(args: Namespace) -> Status:
    findings = []
    for finding in doctor.examine(vault_path(args), settings.load().microphone):
        findings.append(finding)
        if not args.json:
            say(f"{finding.state:6}{finding.topic:14}{finding.message}")
    if args.json:
        print_json(findings)
    return Status.FAULT if any(finding.state == "fault" for finding in findings) else Status.OK
