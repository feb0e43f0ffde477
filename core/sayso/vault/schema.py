"""The vault's format. Every BLOB is sealed; ids are random; attempts' times are in the clear, for pruning."""

from sayso.system.own_files import VAULT_MARK

APPLICATION_ID = int.from_bytes(VAULT_MARK)
FORMAT = 2

ATTEMPT_TABLES = (
    """CREATE TABLE attempts (
        id TEXT NOT NULL UNIQUE, at_us INTEGER NOT NULL, person TEXT REFERENCES people ON DELETE CASCADE,
        sealed BLOB NOT NULL)""",
    "CREATE INDEX attempts_by_time ON attempts (at_us)",
    "CREATE INDEX attempts_by_person ON attempts (person, at_us)",
    """CREATE TABLE challenges (
        id TEXT PRIMARY KEY, person TEXT REFERENCES people ON DELETE CASCADE, sealed BLOB NOT NULL)""",
)

TABLES = (
    # `generation` rises whenever people change, so other processes know when their gallery is out of date.
    # `calibrated` lets a measurement skip the key when the sealed policy holds no calibration.
    """CREATE TABLE vault (
        id TEXT NOT NULL, in_keyring INTEGER NOT NULL, generation INTEGER NOT NULL,
        calibrated INTEGER NOT NULL DEFAULT 0)""",
    "CREATE TABLE state (name TEXT PRIMARY KEY, sealed BLOB NOT NULL)",
    "CREATE TABLE people (id TEXT PRIMARY KEY, name_index TEXT NOT NULL UNIQUE, sealed BLOB NOT NULL)",
    """CREATE TABLE takes (
        id TEXT PRIMARY KEY, person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
        facts BLOB NOT NULL, sound BLOB NOT NULL)""",
    "CREATE INDEX takes_by_person ON takes (person)",
    """CREATE TABLE voiceprints (
        person TEXT NOT NULL REFERENCES people ON DELETE CASCADE, models TEXT NOT NULL,
        sketch BLOB NOT NULL, body BLOB NOT NULL, PRIMARY KEY (person, models))""",
    *ATTEMPT_TABLES,
)

# Records of the `state` table that a vault has from the start. A missing one means damage, never "no
# passphrase" or "not locked". Each person has a lock there too, under their id.
POLICY, OPERATOR, ANYONE = "policy", "operator", "anyone"
UNKNOWN = "unknown/"  # begins the name of the lock of each typed name that is not enrolled
SHOWN = "shown/"  # before a person's id, ANYONE or UNKNOWN: the words that they have been shown
