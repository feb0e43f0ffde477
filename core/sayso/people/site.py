"""A vault's own calibration: from the policy that seals it to the engine that judges by it."""

from contextlib import closing
from pathlib import Path
from typing import Any

from sayso.decision.site import SiteCalibration
from sayso.engine import Engine
from sayso.errors import SaysoError, SystemFault
from sayso.system import settings
from sayso.vault import schema
from sayso.vault.database import Database
from sayso.vault.migration import FORMAT_1, format_1_calibration
from sayso.vault.policy import change_policy, read_policy

OUTDATED = (
    "This vault's calibration was fitted to other models, so it can only raise the thresholds. "
    "Run `sayso calibrate` on your recordings again, or `sayso calibrate --remove`."
)


def opened(stored: dict[str, Any] | None) -> SiteCalibration | None:
    if stored is None:
        return None
    try:
        if FORMAT_1 in stored:
            return SiteCalibration.from_format_1(stored[FORMAT_1])
        return SiteCalibration.from_json(stored["site"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise SystemFault(
            f"The calibration that came from {settings.calibration_path()} is damaged. "
            "Restore that file, or run `sayso calibrate` again, or `sayso calibrate --remove`."
        ) from error


def engine_at(engine: Engine, stored: dict[str, Any] | None) -> Engine:
    return engine if stored is None else engine.at_site(opened(stored))


def store(database: Database, site: SiteCalibration | None) -> None:
    change_policy(database, calibration=None if site is None else {"site": site.to_json()})


def stored_in(path: Path) -> dict[str, Any] | None:
    """The calibration of a vault that is not open. Its key is fetched only if there is one."""
    try:
        database = Database(path, sealed=True) if path.exists() else None
    except SaysoError:  # a damaged vault is no reason to stop a measurement or the demo
        database = None
    if database:
        with closing(database):
            if database.format == schema.FORMAT:
                return _sealed_in(database)
    thresholds = format_1_calibration()
    return None if thresholds is None else {FORMAT_1: thresholds}


def _sealed_in(database: Database) -> dict[str, Any] | None:
    with database.reading() as sql:
        (calibrated,) = sql.execute("SELECT calibrated FROM vault").fetchone()
    if not calibrated:
        return None
    database.unseal()
    return read_policy(database).calibration
