import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kg.cli import COMMANDS, root
from kg.cli.common import print_table
from kg.model import Concept, Job, Result
from kg.server.neo4j import Neo4jServer

HEAVY = {"torch", "spacy", "sklearn", "transformers", "lightgbm", "rdflib", "matplotlib"}


def imported_by(*arguments):
    program = "import atexit, sys, kg.cli; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); kg.cli.main()"
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_help_and_query_load_nothing_heavy(graph):
    assert not imported_by("--help") & (HEAVY | {"neo4j", "numpy"})
    assert not imported_by("-g", graph.folder, "query", "overview") & (HEAVY | {"pandas", "numpy"})


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert f"{name} [OPTIONS]" in CliRunner().invoke(root, [name, "--help"], catch_exceptions=False).stdout


def test_a_query_is_read_only_unless_asked(kg_cli):
    refused = kg_cli("query", "CREATE (:Note {n: 1})")
    assert (refused.exit_code, "--write" in refused.stderr) == (1, True)
    assert kg_cli("query", "CREATE (:Note {n: $n})", "-p", "n=2", "--write").exit_code == 0
    assert json.loads(kg_cli("query", "MATCH (n:Note) RETURN n", "--format", "json").stdout) == [
        {"n": {"labels": ["Note"], "n": 2}}
    ]


def test_a_parameter_stays_text(kg_cli):
    text = "x' }) DETACH DELETE n // 肺"
    result = kg_cli(
        "query", "RETURN $a AS a, $b AS b", "-p", f"a={text}", "-p", "b=4810000000000e21", "--format", "json"
    )
    assert json.loads(result.stdout) == [{"a": text, "b": "4810000000000e21"}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["query", "MATCH (n RETURN n"], "Invalid input"),
        (["query", "nosuch"], "no query named"),
        (["query", "evidence", "-p", "name=x"], "no parameter 'name'"),
        (["query", "RETURN $x", "-p", f"x={2**64}"], "too large a number"),
        (["undo", "nosuch"], "no run"),
        (["export", "rdf", "--out", "graph.doc"], "ending"),
    ],
)
def test_an_error_is_a_line_or_two(kg_cli, arguments, cause):
    result = kg_cli(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 2


def test_runs_lists_gives_results_again_and_undo_removes(graph, kg_cli, tmp_path):
    items = [Concept("X:1", "rib"), Result({"term": "rib\x1b[2J"}), Result({"term": "the"}, kept=False)]
    run = graph.write(Job("terms extract", "paper", ("c",), columns=("term",)), items)
    assert f"{run.id}  terms extract  paper" in kg_cli("runs").stdout
    assert kg_cli("runs", run.id).stdout == "term\nrib [2J\n"
    kg_cli("runs", run.id, "--all", "--out", tmp_path / "all.json")
    assert len(json.loads((tmp_path / "all.json").read_text())) == 2
    assert kg_cli("undo", run.id).exit_code == 0
    assert not graph.query("overview").rows


def test_uri_uses_the_usual_credentials_and_the_variables_alone_do_nothing(graph, monkeypatch):
    graph.write(Job("test", "test", ()), [Concept("X:1", "rib")])
    server = Neo4jServer(graph.folder)
    query = ["query", "MATCH (c:Concept) RETURN c.name AS name"]
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    monkeypatch.setenv("NEO4J_URI", "nonsense://")
    assert "refused the user name or the password" in CliRunner().invoke(root, ["--uri", server.uri, *query]).stderr
    assert CliRunner().invoke(root, ["-g", str(graph.folder), *query]).stdout == "name\nrib\n"
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    assert CliRunner().invoke(root, ["--uri", server.uri, *query]).stdout == "name\nrib\n"


def test_a_table_stays_aligned_round_a_long_title(capsys):
    print_table(["title", "n"], [{"title": "法" * 32, "n": 1}, {"title": "act", "n": 2}])
    assert capsys.readouterr().out.splitlines()[1:] == ["法" * 32 + "  1", "act".ljust(64) + "  2"]
