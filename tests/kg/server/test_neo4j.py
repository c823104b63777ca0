"""One server of its own goes through all that can happen to it, in order, since each start takes seconds."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import kg
from kg import backups
from kg.errors import KgError
from kg.model import Concept, Edge, Job
from kg.server import browser
from kg.server.neo4j import Neo4jServer

FIXTURES = Path(__file__).parent / "backups"
EDGE = Edge("X:1", "PART_OF", "X:2", 0.5)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Neo4jServer(tmp_path_factory.mktemp("own") / "私の graph")
    yield server
    server.stop()


def kg_process(server, *arguments):
    command = [sys.executable, "-m", "kg", "-g", server.home.parent, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def contents(graph):
    return graph.query("MATCH (n:!Medkg) RETURN n, [(n)-[r]->(t) | [r, t.id]] AS edges ORDER BY n.id").rows


def test_two_commands_started_together_get_one_server(server):
    commands = [kg_process(server, "db", "env") for _ in range(2)]
    (first, first_notes), (second, second_notes) = (command.communicate() for command in commands)
    assert first == second == f"NEO4J_URI={server.uri}\nNEO4J_USERNAME=neo4j\nNEO4J_PASSWORD={server.password}\n"
    assert (first_notes + second_notes).count("stays up") == 1
    assert "db stop" in first_notes + second_notes


def test_it_is_private(server, tmp_path):
    (tmp_path / "private.csv").write_text("a,b\n")
    with kg.open(server.home.parent) as graph:
        with pytest.raises(KgError, match="allow_csv_import_from_file_urls"):
            graph.query("LOAD CSV FROM $url AS row RETURN row", {"url": (tmp_path / "private.csv").as_uri()})
        settings = {row["name"]: row["value"] for row in graph.query("SHOW SETTINGS YIELD name, value")}
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    listening = {one.laddr.ip for one in server.process().net_connections() if one.status == "LISTEN"}
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    assert server.password not in " ".join(server.process().cmdline())
    if os.name == "posix":
        assert stat.S_IMODE((server.home / "password").stat().st_mode) == 0o600


def test_a_wrong_pid_file_neither_starts_a_second_server_nor_harms_a_stranger(server):
    server.start()
    running = server.process().pid
    (server.home / "server.json").write_text(json.dumps({"pid": os.getpid(), "ports": server.ports}))
    assert (server.start(), server.process().pid) == (False, running)


def test_a_killed_server_whose_port_was_taken_comes_back_with_its_data(server):
    with kg.open(server.home.parent) as graph:
        graph.write(Job("test", "test", ()), [Concept("X:1", "肋骨"), Concept("X:2", "胸郭"), EDGE])
        graph.decide([EDGE.id], "accepted", who="curator")
        process, port = server.process(), server.ports["bolt"]
        process.kill()
        process.wait()
        with pytest.raises(KgError, match="does not answer"):
            graph.runs()
    with socket.create_server(("127.0.0.1", port)), kg.open(server.home.parent) as graph:
        assert server.ports["bolt"] != port
        assert len(graph.edges()) == 1


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits the size of the server's files")
def test_a_write_that_finds_no_room_says_so_and_the_next_command_works(server):
    """The log takes half of a transaction, and Neo4j would garble the rest if it closed with room again."""
    with kg.open(server.home.parent) as graph:
        saved = contents(graph)
        assert server.can_close()

        def items():
            log = max(server.home.glob("data/transactions/neo4j/neostore.transaction.db.*"))
            server.process().rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 8_000, psutil.RLIM_INFINITY))
            yield from (Concept(f"Y:{number}", f"肺 {number}") for number in range(100))

        with pytest.raises(KgError, match="disk is full"):
            graph.write(Job("test", "more", ()), items())
    server.process().rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert not server.can_close()
    with kg.open(server.home.parent) as graph:
        assert contents(graph) == saved


def test_a_backup_where_stopping_a_process_kills_it(server, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_STOPPING_KILLS", True)
    monkeypatch.setattr(psutil.Process, "terminate", psutil.Process.kill)
    backups.back_up(server.home.parent, tmp_path / "a.zip")
    assert zipfile.ZipFile(tmp_path / "a.zip").getinfo("neo4j.dump").file_size > 1000


def test_restoring_a_backup_gives_the_same_graph_and_a_bad_one_loses_nothing(server, tmp_path):
    folder, file = server.home.parent, tmp_path / "控え 1.zip"
    with kg.open(folder) as graph:
        graph.model_folder("terms", "mine").mkdir(parents=True)
        (graph.model_folder("terms", "mine") / "model.json").write_text("{}")
        saved = contents(graph)
    backups.back_up(folder, file)
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        for name in good.namelist():
            cut.writestr(name, good.read(name)[:2000])
    with pytest.raises(KgError, match="database load failed"):
        backups.restore(folder, tmp_path / "cut.zip", replace=True)
    assert (server.home / "data" / "databases" / "neo4j").exists()

    (folder / "models" / "terms" / "mine" / "model.json").unlink()
    backups.restore(folder, file, replace=True)
    with kg.open(folder) as graph:
        assert contents(graph) == saved
        assert (graph.model_folder("terms", "mine") / "model.json").exists()
    with pytest.raises(KgError, match="not empty"):
        backups.restore(folder, file)


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.zip")), ids=lambda file: file.stem)
def test_the_backup_of_each_schema_version_opens_whole(server, file):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    backups.restore(server.home.parent, file, replace=True)
    with kg.open(server.home.parent) as graph:
        assert {row["kind"]: row["count"] for row in graph.query("overview")} == expected["counts"]
        assert {one.name: [one.verdict, one.who, *one.quotes] for one in graph.decisions()} == expected["decisions"]
        assert {run.id: len(list(graph.results(run))) for run in graph.runs()} == expected["results"]
        graph.decide([one.id for one in graph.decisions()], None)
        for run in reversed(graph.runs()):
            graph.undo(run)
        assert contents(graph) == []


def test_the_next_start_completes_a_restore_that_was_cut_short(tmp_path):
    server = Neo4jServer(tmp_path)
    for place, text in [("neo4j/data", "old"), ("models/terms/mine", "old"), ("models/terms/other", "kept")] + [
        (f"neo4j/restored/{place}", "new") for place in ("data", "models/terms/mine")
    ]:
        (tmp_path / place).mkdir(parents=True)
        (tmp_path / place / text).touch()
    (server.home / "restored" / "data" / "password-set").touch()
    server.prepare({"bolt": 1, "http": 2})
    found = {file.relative_to(tmp_path).as_posix() for name in ("old", "new", "kept") for file in tmp_path.rglob(name)}
    assert found == {"neo4j/data/new", "models/terms/mine/new", "models/terms/other/kept"}
    assert not (server.home / "restored").exists()


def test_a_changed_guide_replaces_the_copy_of_browser(tmp_path, monkeypatch):
    zipfile.ZipFile(tmp_path / "neo4j-browser-1.jar", "w").close()
    browser.browser_files(tmp_path, tmp_path / "own")
    monkeypatch.setattr(browser, "FIRST_QUERY", "RETURN 42")
    pages = browser.browser_files(tmp_path, tmp_path / "own")
    assert list(pages.parent.iterdir()) == [pages]
    assert b"RETURN 42" in (pages / "browser" / "medkg" / "guide.html").read_bytes()


def test_no_server_is_started_on_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 << 20))
    with pytest.raises(KgError, match=r"the disk is full \(3 MB free\)"):
        kg.open(tmp_path)


def test_a_file_that_is_no_backup_or_from_a_newer_medkg_is_refused(tmp_path):
    (tmp_path / "text.zip").write_text("not a zip")
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as newer:
        newer.writestr("medkg.json", '{"schema": 999}')
        newer.writestr("neo4j.dump", "")
    for name, cause in [("text.zip", "not a medkg backup"), ("newer.zip", "Upgrade medkg")]:
        with pytest.raises(KgError, match=cause):
            backups.restore(tmp_path / "graph", tmp_path / name)
    assert not (tmp_path / "graph").exists()
