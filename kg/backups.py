"""Backups: one zip file with Neo4j's dump of the database, the trained models, and the schema version."""

import json
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import kg
from kg.errors import KgError
from kg.files import replacing
from kg.paths import graph_folder
from kg.server.neo4j import DUMP, Neo4jServer
from kg.store import schema

_MANIFEST = "medkg.json"
# Windows has no signal that asks a process to end.
_STOPPING_KILLS = sys.platform == "win32"


def back_up(graph: str | Path | None, file: str | Path) -> None:
    """Leaves the graph's Neo4j stopped, since the Community edition can only dump a stopped database."""
    folder = graph_folder(graph)
    server = Neo4jServer(folder)
    if not server.home.exists():
        raise KgError(f"There is no graph in {folder}. Name yours with -g.")
    # Waits for a writer, and has Neo4j recover from any crash: it refuses to dump a database that needs that.
    with kg.open(folder) as opened, opened.writing():
        pass
    if _STOPPING_KILLS:
        # A server that is killed with nothing written since its recovery needs no other.
        server.stop()
        kg.open(folder).close()
    with _workshop(server) as scratch:
        dump = server.dump(scratch)
        with replacing(Path(file)) as draft, zipfile.ZipFile(draft, "w") as archive:
            archive.writestr(_MANIFEST, json.dumps({"schema": schema.VERSION, "medkg": kg.__version__}))
            archive.write(dump, DUMP)
            for model_file in sorted((folder / "models").rglob("*")):
                archive.write(model_file, model_file.relative_to(folder), zipfile.ZIP_DEFLATED)


def restore(graph: str | Path | None, file: str | Path, *, replace: bool = False) -> None:
    """A backup that cannot be loaded leaves the graph as it was."""
    folder = graph_folder(graph)
    server = Neo4jServer(folder)
    with _opened(Path(file)) as archive:
        if not replace and (server.home / "data").exists():
            with kg.open(folder) as opened:
                if opened.read("read/any_node"):
                    raise KgError(
                        f"The graph in {folder} is not empty. Restore into a new one with -g, or add --replace."
                    )
        with _workshop(server) as scratch:
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(scratch).free:
                raise KgError(f"{file}: unpacks to more than the disk under {folder} has room for. Make room.")
            archive.extractall(scratch)
            server.load(scratch)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    problem = f"{file}: not a medkg backup, or a damaged one. `kg db backup` writes them."
    try:
        with zipfile.ZipFile(file) as archive:
            if not {_MANIFEST, DUMP} <= set(archive.namelist()):
                raise KgError(problem)
            schema.check_version(json.loads(archive.read(_MANIFEST))["schema"], str(file))
            yield archive
    except (zipfile.BadZipFile, zlib.error, json.JSONDecodeError) as error:
        raise KgError(problem) from error


@contextmanager
def _workshop(server: Neo4jServer) -> Iterator[Path]:
    """An empty folder on the graph's disk, while the server is stopped. A killed command's is cleared away."""
    scratch = server.home / "workshop"
    with server.stopped():
        shutil.rmtree(scratch, ignore_errors=True)
        server.require_room()
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
