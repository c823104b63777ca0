"""The Neo4j Community server of one graph: on loopback, behind a password, and silent towards the outside."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from kg.errors import KgError
from kg.server.browser import after_login, browser_files
from kg.server.jars import jar_folder
from kg.server.process import JavaServer, Ports, http_status, java, java_environment, write_private
from kg.statements import statement

USER = "neo4j"
DUMP = "neo4j.dump"
_ADMIN = "org.neo4j.cli.AdminTool"
_OPENS = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]


class Neo4jServer(JavaServer):
    title = "Neo4j"
    port_names = ("bolt", "http")

    def __init__(self, graph_folder: Path) -> None:
        super().__init__(graph_folder / "neo4j")

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.ports['bolt']}"

    def answers(self, ports: Ports) -> bool:
        # The web server is the last part to start.
        return http_status(ports["http"], "/") == 200

    def can_close(self) -> bool:
        """After a failed write, closing adds stray bytes to the log, which can keep it from ever being read again."""
        import requests

        with requests.Session() as session, suppress(OSError, ValueError, KeyError):
            session.trust_env = False
            url = f"http://127.0.0.1:{self.ports['http']}/db/neo4j/tx/commit"
            question = {"statements": [{"statement": statement("schema/version")}]}
            return not session.post(url, json=question, auth=(USER, self.password), timeout=60).json()["errors"]
        return False

    def prepare(self, ports: Ports) -> list[str]:
        jars = jar_folder("neo4j")
        self._finish_restoring()
        for folder in ("conf", "web"):
            (self.home / folder).mkdir(exist_ok=True)
        settings = "".join(f"{key}={value}\n" for key, value in _settings(ports).items())
        write_private(self.home / "conf" / "neo4j.conf", settings)
        ready = self.home / "data" / "password-set"
        if not ready.exists():
            self._admin(self.home, "dbms", "set-initial-password", self.password)
            ready.touch()
        return [
            f"-Xmx{os.environ.get('KG_HEAP', '2g')}",
            "-XX:+UseParallelGC",
            "-XX:+ExitOnOutOfMemoryError",
            *_OPENS,
            "-cp",
            os.pathsep.join([str(browser_files(jars, self.home / "browser")), str(jars / "*")]),
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={self.home}",
            f"--config-dir={self.home / 'conf'}",
            "--console-mode",
        ]

    def dump(self, folder: Path) -> Path:
        """Writes the stopped server's database to a file in the folder, which lies in its home."""
        self._admin(self.home, "database", "dump", "neo4j", f"--to-path={folder.relative_to(self.home)}")
        return folder / DUMP

    def load(self, folder: Path) -> None:
        """Replaces the stopped server's data with the dump in the folder, and the graph's models with those there."""
        self._finish_restoring()
        (folder / "conf").mkdir()
        (folder / "conf" / "neo4j.conf").touch()
        self._admin(folder, "database", "load", "neo4j", f"--from-path={folder.relative_to(self.home)}")
        # The one step that decides. Until it the old data stands, and after it any start completes the swap.
        folder.rename(self.home / "restored")
        self._finish_restoring()

    def _finish_restoring(self) -> None:
        restored = self.home / "restored"
        moves = {model: self.home.parent / model.relative_to(restored) for model in restored.glob("models/*/*")}
        for new, place in (moves | {restored / "data": self.home / "data"}).items():
            if new.exists():
                if place.is_dir():
                    shutil.rmtree(place)
                place.parent.mkdir(parents=True, exist_ok=True)
                new.replace(place)
        shutil.rmtree(restored, ignore_errors=True)

    def _admin(self, home: Path, *arguments: str) -> None:
        """Paths among the arguments are relative, since on Windows Java reads them in the system's code page."""
        # From a file, because other users can read a command line and one argument is the password.
        argument_file = self.home / "admin.arguments"
        write_private(argument_file, "\n".join((_ADMIN, *arguments)))
        # With the badge, the next command waits for a tool that outlived this one and still holds the store's lock.
        options = (self.badge, *_OPENS, "-XX:TieredStopAtLevel=1", "-cp", str(jar_folder("neo4j") / "*"))
        try:
            done = subprocess.run(
                java(*options, f"@{argument_file.name}"),
                cwd=self.home,
                env=java_environment() | {"NEO4J_HOME": str(home)},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )
        finally:
            argument_file.unlink()
        if done.returncode:
            self.require_room()
            self.log_file.write_text(done.stdout + done.stderr, encoding="utf-8")
            raise KgError(f"neo4j-admin {' '.join(arguments[:2])} failed. See {self.log_file}")


def _settings(ports: Ports) -> dict[str, str]:
    bolt = " ".join(f"ws://{host}:{ports['bolt']}" for host in ("localhost", "127.0.0.1"))
    return {
        "server.default_listen_address": "127.0.0.1",
        "server.default_advertised_address": "localhost",
        "server.bolt.listen_address": f":{ports['bolt']}",
        "server.bolt.advertised_address": f":{ports['bolt']}",
        "server.http.listen_address": f":{ports['http']}",
        "server.http.advertised_address": f":{ports['http']}",
        # Otherwise every stop idles for five seconds after the database has closed.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "server.https.enabled": "false",
        "server.memory.pagecache.size": "1g",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "dbms.security.http_access_control_allow_origin": f"http://localhost:{ports['http']}",
        # Browser loads analytics scripts even with telemetry off; this policy stops it.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; "
            f"connect-src 'self' {bolt}; frame-ancestors 'none'"
        ),
        "browser.remote_content_hostname_whitelist": "localhost",
        "browser.post_connect_cmd": after_login(ports["http"]),
        # A full disk can leave the log ending in a garbled, uncommitted transaction. If the system closed Neo4j then,
        # this lets it recover up to there, and keeps the rest in a zip file in the database's folder.
        "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "32M",
        "db.tx_log.rotation.retention_policy": "keep_none",
    }
