"""Sets up a database at first use, and refuses one that is not medkg's to use."""

from pathlib import Path

from filelock import FileLock

from kg.errors import KgError
from kg.model import LABELS
from kg.store.database import Database, Row

VERSION = 1
_LABELS = (*LABELS, "Claim", "Run", "Results", "Medkg")
_OTHER_LABELS = ("Law", "Article", "Orphan", "Scratch")
_INDEXES = (("Document", "corpus"), ("Claim", "verdict"))


def ensure_schema(database: Database, folder: Path) -> Row:
    """The schema node's properties."""
    found = database.read("schema/version")
    if not found:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "schema.lock"):
            found = database.read("schema/version") or _create(database)
    check_version(found[0]["version"], f"The graph at {database.uri}")
    return found[0]


def check_version(version: int, what: str) -> None:
    if version > VERSION:
        raise KgError(f"{what} has schema version {version}, and this medkg knows up to {VERSION}. Upgrade medkg.")


def _create(database: Database) -> list[Row]:
    if used := database.read("schema/labels_in_use", names={"labels": _LABELS + _OTHER_LABELS}):
        raise KgError(
            f"The database at {database.uri} has nodes labelled {':'.join(used[0]['labels'])} that medkg did not make."
            "\nUse an empty database, or leave out --uri to get one of medkg's own."
        )
    with database.transaction() as transaction:
        for label in _LABELS:
            transaction.run("schema/unique_id", names={"name": f"medkg_{label}_id", "label": label})
        for label, key in _INDEXES:
            transaction.run("schema/index", names={"name": f"medkg_{label}_{key}", "label": label, "key": key})
    database.change("schema/await_indexes")
    database.change("schema/create", version=VERSION)
    return database.read("schema/version")
