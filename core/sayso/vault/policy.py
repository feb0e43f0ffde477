"""The choices that bear on security. They are sealed in the vault, so no settings file can weaken them."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from sayso.decision.verdict import Level
from sayso.vault.database import Database
from sayso.vault.schema import POLICY


@dataclass(frozen=True)
class Policy:
    level: Level = "standard"
    history_days: int = 90
    salt: str = ""
    digest: str | None = None  # of the operator's passphrase, if there is one
    recovery: str | None = None  # the digest of the code that resets it
    last_backup: str | None = None  # when everyone was last exported, in ISO 8601
    calibration: dict[str, Any] | None = (
        None  # {"site": its JSON}, or {"format 1": the thresholds of that file}
    )
    inherited: str | None = None  # the digest of the file of format 1 that was last looked at
    refreshing_s: float = 0.0  # when a program last said that it was rebuilding voiceprints, in Unix time


def read_policy(database: Database) -> Policy:
    return Policy(**database.state(POLICY))


def change_policy(database: Database, **changes: Any) -> None:
    with database.writing() as sql:
        policy = replace(read_policy(database), **changes)
        database.set_state(POLICY, asdict(policy))
        sql.execute("UPDATE vault SET calibrated = ?", (policy.calibration is not None,))
