"""Against a real Fuseki, directly and through a loopback proxy with the faults of public endpoints."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from kg.errors import KgError
from ontologies import import_ontology, list_ontologies
from ontologies.reading import read_source
from ontologies.report import Report
from ontologies.sources import endpoint


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(endpoint, "FIRST_WAIT", 0.001)


@pytest.fixture(scope="module")
def served(fuseki, samples, processes):
    """The file in each named graph."""
    graphs = {f"urn:test:{path.stem}": path for path in (samples / "airway.ttl", samples / "headings.ttl", processes)}
    for name, path in graphs.items():
        headers = {"Content-Type": "text/turtle"}
        requests.put(
            fuseki.url, path.read_bytes(), params={"graph": name}, headers=headers, auth=fuseki.writer
        ).raise_for_status()
    yield graphs
    for name in graphs:
        requests.delete(fuseki.url, params={"graph": name}, auth=fuseki.writer)


@contextmanager
def proxy(fuseki, *, cap=10**6, deepest=10**6, fault=lambda number, query: None, change=lambda query: query):
    """`fault` may give a status, "cut", "drop" or "partial" for a request. Yields the address and the queries seen."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            [query] = parse_qs(urlsplit(self.path).query)["query"]
            seen.append(query)
            trouble = fault(len(seen), query)
            if any(int(offset) > deepest for offset in re.findall(r"OFFSET (\d+)", query)):
                trouble = 500
            if isinstance(trouble, int):
                self.reply(trouble, b"no", {"Retry-After": "0"})
            elif trouble != "drop":
                answer = requests.get(f"{fuseki.url}/sparql", {"query": change(query)}, auth=fuseki.reader).json()
                del answer["results"]["bindings"][0 if trouble == "partial" else cap :]
                body = json.dumps(answer).encode()
                headers = {"X-SQL-State": "S1TAT"} if trouble == "partial" else {}
                self.reply(200, body[:-5] if trouble == "cut" else body, headers)

        def reply(self, status, body, headers):
            self.send_response(status)
            for header in {"Content-Type": "application/sparql-results+json", **headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/sparql", seen
        finally:
            server.shutdown()


def asked(url, graph):
    report = Report()
    items = list(read_source(endpoint.Endpoint(url, graph=graph), url, "test", report))
    return items, report.as_properties()


def direct(fuseki):
    return f"{fuseki.url}/sparql".replace("//", f"//{':'.join(fuseki.reader)}@")


@pytest.mark.parametrize("graph_name", ["urn:test:airway", "urn:test:headings", "urn:test:processes"])
def test_fuseki_gives_what_the_file_gives(fuseki, served, read, graph_name):
    from_file = read(served[graph_name])
    assert asked(direct(fuseki), graph_name) == (from_file.items, from_file.report)


@pytest.mark.parametrize(
    ("graph_name", "cap"), [("urn:test:airway", 3), ("urn:test:headings", 1), ("urn:test:processes", 13)]
)
def test_a_capped_throttled_and_failing_endpoint_gives_it_all(fuseki, served, read, graph_name, cap):
    troubles = {3: 429, 4: 502, 8: "cut", 12: "drop", 15: 500, 18: "partial"}
    with proxy(fuseki, cap=cap, deepest=15, fault=lambda number, _: troubles.get(number % 19)) as (url, seen):
        items, report = asked(url, graph_name)
    from_file = read(served[graph_name])
    assert (items, report) == (from_file.items, from_file.report)
    assert len(seen) > 30


def test_a_page_that_is_too_large_to_sort_is_made_smaller(fuseki, served, read):
    def virtuoso(_, query):
        return 500 if any(int(limit) > 10_000 for limit in re.findall(r"LIMIT (\d+)", query)) else None

    with proxy(fuseki, cap=50, fault=virtuoso) as (url, _):
        assert asked(url, "urn:test:processes")[0] == read(served["urn:test:processes"]).items


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"fault": lambda number, _: 502 if number > 5 else None}, "8 attempts failed, the last with HTTP 502"),
        ({"cap": 5, "change": lambda query: query.replace(">=", ">")}, r"it counts \d+ rows .* but gave"),
        ({"cap": 5, "change": lambda query: re.sub(r"OFFSET \d+", "", query)}, r"it counts \d+ rows .* but gave"),
        ({"fault": lambda *_: 404}, "answered HTTP 404"),
        ({"fault": lambda *_: 401}, "wants a password"),
    ],
)
def test_never_a_partial_import(graph, fuseki, served, faults, message):
    with proxy(fuseki, **faults) as (url, _), pytest.raises(KgError, match=message):
        import_ontology(graph, name="test", endpoint=url, from_graph="urn:test:processes")
    assert list_ontologies(graph) == []
    assert not graph.query("MATCH (c:Concept) RETURN c").rows


def test_the_command_keeps_no_password_and_sees_that_nothing_changed(kg_cli, fuseki, served):
    arguments = "ontology", "import", "--endpoint", direct(fuseki), "--from", "urn:test:headings", "--name", "mesh"
    assert "3  descriptors" in kg_cli(*arguments).stdout
    assert "is up to date" in kg_cli(*arguments).stderr
    listed = kg_cli("ontology", "list").stdout
    assert f"{fuseki.url}/sparql" in listed
    assert fuseki.reader[1] not in listed


def test_the_password_does_not_follow_a_redirect():
    passwords = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            passwords[path := urlsplit(self.path).path] = self.headers["Authorization"]
            self.send_response(302 if path == "/sparql" else 404)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with pytest.raises(KgError, match="404"):
            asked(f"http://me:secret@127.0.0.1:{server.server_port}/sparql", None)
        server.shutdown()
    assert passwords == {"/sparql": "Basic bWU6c2VjcmV0", "/elsewhere": None}


def test_an_empty_graph_is_no_import(fuseki):
    with pytest.raises(KgError, match="holds no OWL classes"):
        asked(direct(fuseki), "urn:test:nothing")


def test_a_wrong_address_is_named_at_once():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(KgError, match="cannot be reached"):
            asked(f"http://127.0.0.1:{closed.getsockname()[1]}/", None)
    with pytest.raises(KgError, match="not a web address"):
        endpoint.Endpoint("ontology.owl")
