"""Neo4j Browser, with medkg's style and a guide to the named queries."""

import shutil
import zipfile
from html import escape
from pathlib import Path
from urllib.parse import quote

from kg.model import digest
from kg.queries import named_queries

FIRST_QUERY = (
    "MATCH path = (:Concept)-[edge]->(:Concept) WHERE edge.status IS NOT NULL "
    "RETURN path ORDER BY coalesce(edge.score, 0) DESC LIMIT 12"
)
_INTRODUCTION = """\
<slide><h3>medkg</h3>
<p>Concepts are joined by typed edges such as <code>PART_OF</code>. An edge's <code>status</code> is
<em>asserted</em> (by an ontology or a seed), <em>accepted</em> (by a person) or <em>proposed</em> (by an extractor).
The <code>Claim</code> with the edge's <code>id</code> leads to the words behind it.</p>
<p>Each of the next pages holds one query. Click it, change the example's names to yours, and run it.</p>
<pre class="pre-scrollable code runnable">{query}</pre></slide>
"""
_PAGE = '<slide><h3>{name}</h3><p>{summary}</p><pre class="pre-scrollable code runnable">{query}</pre></slide>\n'


def browser_url(http_port: int, bolt_port: int, query: str = FIRST_QUERY) -> str:
    """Opens with the connection form filled in and the query in the editor."""
    connection = f"dbms=bolt://neo4j@localhost:{bolt_port}"
    return f"http://localhost:{http_port}/browser/?{connection}&cmd=edit&arg={quote(query, safe='')}"


def after_login(http_port: int) -> str:
    """What Browser runs once it has connected. It loads these from localhost, but not from 127.0.0.1."""
    folder = f"http://localhost:{http_port}/browser/medkg"
    return f"style {folder}/style.grass; play {folder}/guide.html"


def browser_files(jars: Path, folder: Path) -> Path:
    """Browser's pages with our two files added, for the class path: Neo4j serves static files from one place only.

    They are unpacked, because its web server finds nothing in a jar under a Japanese path. The folder is one stopped
    server's own, so nothing is using the older copies that this deletes.
    """
    [original] = jars.glob("neo4j-browser-*.jar")
    files = {"guide.html": _guide(), "style.grass": Path(__file__).with_name("style.grass").read_text(encoding="utf-8")}
    pages, draft = folder / digest(original.name, files), folder / "draft"
    if not pages.exists():
        shutil.rmtree(folder, ignore_errors=True)
        with zipfile.ZipFile(original) as archive:
            archive.extractall(draft, [name for name in archive.namelist() if name.startswith("browser/")])
        (draft / "browser" / "medkg").mkdir(parents=True)
        for name, text in files.items():
            (draft / "browser" / "medkg" / name).write_text(text, encoding="utf-8")
        draft.rename(pages)
    return pages


def _guide() -> str:
    pages = (
        _PAGE.format(name=escape(query.name), summary=escape(query.summary), query=escape(query.with_examples()))
        for query in named_queries().values()
    )
    introduction = _INTRODUCTION.format(query=escape(FIRST_QUERY))
    return f'<article class="guide"><carousel>{introduction}{"".join(pages)}</carousel></article>'
