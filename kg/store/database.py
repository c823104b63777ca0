"""The connection to Neo4j: named statements, transactions, the writer lock, and the driver's errors in plain words."""

import time
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from kg.errors import KgError
from kg.progress import log
from kg.statements import Names, statement

Row = dict[str, Any]
_WRITER = {"medkg": "writer"}
_CHANGE = {"medkg": "change"}


class ConnectionLost(KgError):
    """The server is gone. Whatever was half done is swept up by the next command."""


class Transaction:
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, *, names: Names | None = None, **parameters: Any) -> list[Row]:
        return list(_rows(self._transaction.run(statement(name, names), parameters)))


class Database:
    def __init__(self, uri: str, user: str, password: str | None, name: str | None = None) -> None:
        self.uri = uri
        self._name = name
        with self._plain_errors():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=None if password is None else (user, password),
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def close(self) -> None:
        self._driver.close()

    def stream(self, name: str, /, *, names: Names | None = None, **parameters: Any) -> Iterator[Row]:
        with self._session(write=False) as session:
            yield from _rows(session.run(statement(name, names), parameters))

    def read(self, name: str, /, *, names: Names | None = None, **parameters: Any) -> list[Row]:
        return list(self.stream(name, names=names, **parameters))

    def change(self, name: str, /, *, names: Names | None = None, **parameters: Any) -> list[Row]:
        """Runs one statement that commits by itself, as `IN TRANSACTIONS` needs."""
        with self._session(write=True) as session:
            return list(_rows(session.run(neo4j.Query(statement(name, names), metadata=_CHANGE), parameters)))

    def query(self, text: str, parameters: Row, *, write: bool) -> tuple[list[str], list[Row]]:
        """Runs the user's own Cypher, and returns its columns and rows."""
        with self._session(write=write) as session:
            try:
                result = session.run(text, parameters)
            except OverflowError as error:
                raise KgError(
                    "A parameter is too large a number for Neo4j. Put it in double quotes, as text."
                ) from error
            columns = list(result.keys())
            return columns, [{key: _plain(value) for key, value in row.items()} for row in _rows(result)]

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with (
            self._session(write=True) as session,
            session.begin_transaction(metadata=_CHANGE) as transaction,
            _cancelling(),
        ):
            yield Transaction(transaction)

    def wait_for_stragglers(self) -> None:
        """Neo4j takes a moment to end what a killed command had sent it."""
        while self.read("write/find_transactions", metadata=_CHANGE):
            time.sleep(0.05)

    @contextmanager
    def writer_lock(self) -> Iterator[None]:
        """An open transaction holds the lock, so it binds every machine and ends when its process does."""
        if self.read("write/find_transactions", metadata=_WRITER):
            log.info("Another command is writing to this graph. Waiting for it.")
        with self._session(write=True) as session:
            transaction = session.begin_transaction(metadata=_WRITER)
            try:
                transaction.run(statement("write/lock")).consume()
                yield
            finally:
                with suppress(DriverError, Neo4jError, OSError):
                    transaction.close()

    def wait_until_available(self, seconds: float) -> None:
        """A server that has just started may still be recovering its database."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                self.read("schema/version")
                return
            except ConnectionLost:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)

    @contextmanager
    def _session(self, *, write: bool) -> Iterator[neo4j.Session]:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with self._plain_errors():
            session = self._driver.session(database=self._name, default_access_mode=mode, fetch_size=2000)
            try:
                with session, _cancelling():
                    yield session
            except BaseException as error:
                # Closing a connection that Ctrl-C caught between two steps fails in ways of its own.
                if _follows_ctrl_c(error):
                    raise KeyboardInterrupt from None
                raise

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise KgError(
                f"Neo4j at {self.uri} refused the user name or the password. "
                "With --uri, they come from NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (ServiceUnavailable, SessionExpired, neo4j.exceptions.DatabaseUnavailable) as error:
            raise ConnectionLost(
                f"Neo4j at {self.uri} does not answer. Check that it is running, and run the command again."
            ) from error
        except Neo4jError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise KgError("This query changes the graph. Add --write if you mean it to.") from error
            if (error.code or "").startswith("Neo.DatabaseError.Transaction."):
                # It then refuses all work until it is restarted, which opening the graph does.
                raise ConnectionLost(
                    f"Neo4j at {self.uri} could not write, most likely because its disk is full.\n"
                    "Make room and run the command again. With --uri, restart the server first."
                ) from error
            raise KgError(f"Neo4j: {(error.message or str(error)).splitlines()[0][:400]}") from error
        except DriverError as error:
            raise KgError(f"Neo4j at {self.uri}: {str(error).splitlines()[0]}") from error


@contextmanager
def _cancelling() -> Iterator[None]:
    """Ctrl-C can cut a reply in half. The driver would read on, but drops the connection if told of a cancellation."""
    try:
        yield
    except KeyboardInterrupt:
        raise CancelledError from None


def _follows_ctrl_c(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, KeyboardInterrupt) or _follows_ctrl_c(error.__context__))


def _rows(result: neo4j.Result) -> Iterator[Row]:
    columns = result.keys()
    # Record's own iterator checks each value in Python, which takes longer than reading it did.
    return (dict(zip(columns, tuple.__iter__(record), strict=True)) for record in result)


def _plain(value: Any) -> Any:
    """Nodes, edges and paths as dictionaries and lists."""
    match value:
        case neo4j.graph.Node():
            return {"labels": sorted(value.labels), **_plain(dict(value))}
        case neo4j.graph.Relationship():
            return {"type": value.type, **_plain(dict(value))}
        case neo4j.graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case None | str() | int() | float():
            return value
    return str(value)
