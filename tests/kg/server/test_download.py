import errno
import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kg.errors import KgError
from kg.server.download import download
from kg.server.jars import jar_folder

CONTENT = b"jar" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def site(monkeypatch, tmp_path):
    """Sends the bodies in `site.bodies`, one for each request, each announced at the full length."""
    monkeypatch.setenv("KG_CACHE", str(tmp_path))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(server.bodies.pop(0))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.url = f"http://127.0.0.1:{server.server_port}/a.jar"
        yield server
        server.shutdown()


def test_a_cut_or_changed_download_leaves_nothing_and_a_whole_one_is_fetched_once(site, tmp_path):
    site.bodies = [CONTENT[:100], CONTENT.upper(), CONTENT]
    for cause in ("not in the cache", "checksum"):
        with pytest.raises(KgError, match=cause):
            download(site.url, SHA256)
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert download(site.url, SHA256).read_bytes() == download(site.url, SHA256).read_bytes() == CONTENT


def test_a_download_is_as_readable_as_any_other_file(site, tmp_path):
    site.bodies = [CONTENT]
    (tmp_path / "other").touch()
    assert download(site.url).stat().st_mode == (tmp_path / "other").stat().st_mode


def test_a_download_that_finds_no_room_says_so_and_leaves_nothing(site, tmp_path, monkeypatch):
    def until_full(pieces, *_):
        yield next(pieces)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("kg.server.download.track", until_full)
    site.bodies = [CONTENT]
    with pytest.raises(KgError, match=r"a\.jar cannot be saved \(No space left on device\).*KG_CACHE"):
        download(site.url)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_with_no_network_and_no_cache_the_error_says_what_is_missing(monkeypatch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KG_MAVEN_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("KG_CACHE", str(tmp_path))
        with pytest.raises(KgError, match=r"(?s)Neo4j is not in the cache.*kg fetch"):
            jar_folder("neo4j")
