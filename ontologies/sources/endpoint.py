"""SPARQL over a remote endpoint: every row, or an error. Public ones cut answers short, throttle and fail."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import Request

from SPARQLWrapper import JSON, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException, Unauthorized

from kg.errors import KgError
from kg.model import digest
from kg.progress import log, track
from ontologies.sources import Query, Row
from ontologies.sources.obo import iri_term

PAGE = 1_000_000
ATTEMPTS = 8
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0
TIMEOUT = 300
MAX_REPLY = 1 << 30
_SMALLEST_PAGE = 1_000
# Without FROM, NLM answers from every year's MeSH at once.
_DEFAULT_GRAPHS = {"id.nlm.nih.gov": "http://id.nlm.nih.gov/mesh"}


class _Passing(Exception):
    """A failure that may be over by the next attempt, or by the time that the server names."""

    def __init__(self, cause: str, *, wait: float = 0.0, throttled: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.throttled = wait, throttled


class _Client(SPARQLWrapper):
    def _createRequest(self) -> Request:
        """urllib would send the password on to wherever a redirect points."""
        request: Request = super()._createRequest()
        if password := request.headers.pop("Authorization", None):
            request.add_unredirected_header("Authorization", password)
        return request


class Endpoint:
    def __init__(self, url: str, *, graph: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise KgError("The endpoint is not a web address. Give one such as https://id.nlm.nih.gov/mesh/sparql.")
        # The address is shown and stored, so the password leaves it.
        self.url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        self.graph = graph or _DEFAULT_GRAPHS.get(parts.hostname or "")
        self._client = _Client(self.url, returnFormat=JSON, agent="medkg")
        self._client.setTimeout(TIMEOUT)
        if parts.username:
            self._client.setCredentials(unquote(parts.username), unquote(parts.password or ""))
        self._from = f"FROM {iri_term(self.graph)} " if self.graph else ""
        self._page = PAGE
        self._pause = 0.0
        self._checksum = 0
        self._answered_before = False

    @property
    def checksum(self) -> str:
        """Of all the rows so far, in any order."""
        return digest(self._checksum)

    def finds(self, query: Query) -> bool:
        return bool(self._ask(f"{query.prologue}SELECT * {self._from}WHERE {{ {query.select} LIMIT 1 }}", ()))

    def select(self, queries: Sequence[Query]) -> Iterator[Iterable[Row]]:
        for query in queries:
            yield [row for page in self._pages(query) for row in page]

    def scan(self, queries: Sequence[Query]) -> Iterator[tuple[str, Iterable[Row]]]:
        return ((query.name, page) for query in queries for page in self._pages(query))

    def _pages(self, query: Query) -> Iterator[list[Row]]:
        distinct = f"{{ SELECT DISTINCT * WHERE {{ {query.select} }} }}"
        counted = self._ask(f"{query.prologue}SELECT (COUNT(*) AS ?total) {self._from}WHERE {distinct}", ["total"])
        if len(counted) != 1 or not counted[0][0].isdecimal():
            raise self._incomplete(f"it gave no count for the query '{query.name}'")
        total, received = int(counted[0][0]), 0
        for page in track(self._unchecked_pages(query, distinct, total), f"Asking for {query.name} (pages)"):
            received += len(page)
            self._checksum += sum(int(digest(query.name, *row), 16) for row in page)
            yield page
        if received != total:
            raise self._incomplete(f"it counts {total:,} rows for the query '{query.name}', but gave {received:,}")

    def _unchecked_pages(self, query: Query, distinct: str, total: int) -> Iterator[list[Row]]:
        """Each page starts at the last key seen. OFFSET only skips that key's rows, since deep offsets are refused."""
        key, *others = query.variables
        start = f"{query.prologue}SELECT * {self._from}WHERE {{ {distinct}"
        if 0 < total <= self._page:
            # Most servers can give it all at once, and are spared the sorting.
            page = self._ask(f"{start} }}", query.variables)
            if len(page) == total:
                yield page
                return
            self._page = len(page) or self._page
        order = " ".join([f"STR(?{key})", *(f"STR(?{name})" for name in others), *(f"?{name}" for name in others)])
        last, seen_of_last, received = "", 0, 0
        # On to an empty page, so that rows given twice cannot make up for rows not given.
        while total and received <= total:
            after = f"FILTER(STR(?{key}) >= {json.dumps(last, ensure_ascii=False)})"
            page = self._ask(f"{start} {after} }} ORDER BY {order} OFFSET {seen_of_last}", query.variables, paged=True)
            if not page:
                return
            seen_of_last = (seen_of_last if page[-1][0] == last else 0) + sum(row[0] == page[-1][0] for row in page)
            last = page[-1][0]
            received += len(page)
            yield page

    def _ask(self, text: str, variables: Sequence[str], *, paged: bool = False) -> list[Row]:
        for attempt in range(1, ATTEMPTS + 1):
            time.sleep(self._pause)
            try:
                rows = self._request(f"{text} LIMIT {self._page}" if paged else text, variables)
            except _Passing as failure:
                if attempt == ATTEMPTS:
                    raise self._incomplete(f"{ATTEMPTS} attempts failed, the last with {failure}") from failure
                if failure.throttled:
                    self._pause = min(2 * self._pause + FIRST_WAIT / 10, 10 * FIRST_WAIT)
                elif paged and self._page > _SMALLEST_PAGE:
                    # Perhaps the page is too much work: Virtuoso sorts no more than 10,000 rows.
                    self._page = max(self._page // 10, _SMALLEST_PAGE)
                wait = min(max(failure.wait, FIRST_WAIT * 2 ** (attempt - 1)), LONGEST_WAIT)
                log.info(f"{self.url}: {failure}. Trying again in {wait:g} s.")
                time.sleep(wait)
            else:
                self._pause *= 0.95
                self._answered_before = True
                break
        return rows

    def _request(self, text: str, variables: Sequence[str]) -> list[Row]:
        self._client.setQuery(text)
        try:
            with self._client.query().response as reply:
                # Virtuoso answers 200 with whatever it has found when its time is up, and says so only here.
                if reply.headers.get("X-SQL-State") == "S1TAT":
                    raise _Passing("a partial answer")
                if reply.headers.get_content_type() == "text/html":
                    raise KgError(f"{self.url} answers with a web page. Give the address that takes SPARQL queries.")
                bindings = json.loads(reply.read(MAX_REPLY), object_hook=_compact)["results"]["bindings"]
            return [[row.get(name, "") for name in variables] for row in bindings]
        except EndPointInternalError as error:
            raise _Passing("HTTP 500") from error
        except Unauthorized as error:
            raise KgError(f"{self.url} wants a password. Give it as https://USER:PASSWORD@HOST/...") from error
        except SPARQLWrapperException as error:
            status = getattr(error.__context__, "code", 400)
            if status == 400 and " OFFSET " in text:
                raise _Passing("HTTP 400") from error
            raise self._refused(status) from error
        except HTTPError as error:
            if error.code < 500 and error.code not in (408, 429):
                raise self._refused(error.code) from error
            wait = _seconds(error.headers.get("Retry-After", "0"))
            raise _Passing(f"HTTP {error.code}", wait=wait, throttled=error.code == 429) from error
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            if not self._answered_before and not isinstance(cause, (ConnectionResetError, HTTPException, TimeoutError)):
                raise KgError(f"{self.url} cannot be reached ({cause}). Check the address and the network.") from error
            raise _Passing(f"a broken connection ({cause})") from error
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise _Passing("an answer that is cut short or not SPARQL JSON") from error

    def _refused(self, status: int) -> KgError:
        return KgError(f"{self.url} answered HTTP {status}. Check that it is a SPARQL 1.1 query address.")

    def _incomplete(self, cause: str) -> KgError:
        return KgError(f"{self.url}: {cause}.\nNothing was imported. Try again later, or import the ontology's file.")


def _compact(found: dict[str, Any]) -> Any:
    """A term becomes its value as soon as it is parsed, which halves the memory of a large page."""
    return found["value"] if "type" in found and "value" in found else found


def _seconds(retry_after: str) -> float:
    try:
        return (
            int(retry_after)
            if retry_after.isdecimal()
            else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError:
        return 0.0
