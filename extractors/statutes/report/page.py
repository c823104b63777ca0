"""One self-contained page. The data goes in as JSON, and the page's script puts it in the document as text only."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from extractors.statutes.law import COUNTERPART, GRADE_NAMES
from extractors.statutes.report.table import CHANGE_NAMES, Pair, Sheet, Table
from extractors.statutes.wording import differences


def page(table: Table) -> str:
    template, style, script = (
        (files("extractors.statutes.report") / f"page.{ending}").read_text(encoding="utf-8")
        for ending in ("html", "css", "js")
    )
    data = {
        "sides": [_side(table, number) for number in range(len(table.sides))],
        "sheets": [_sheet(table, sheet) for sheet in table.sheets],
        "notes": table.notes,
        "grades": GRADE_NAMES,
        "counterpart": COUNTERPART,
    }
    return Template(template).substitute(
        title=html.escape(" × ".join(table.names)),
        caveat=table.caveat,
        made=html.escape(f"手法 {table.run.job.method}　実行 {table.run.id}　{table.run.started[:10]}"),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
    )


def _side(table: Table, number: int) -> dict[str, Any]:
    side = table.sides[number]
    articles = [
        {
            "name": table.label(number, position),
            "key": article.key,
            "chapter": law.title if len(side.laws) > 1 else "".join(article.headings[:1]),
            "place": "　".join((table.law_name(law), *article.headings)),
            "lines": [provision.line for provision in article.provisions],
            "depths": [provision.depth for provision in article.provisions],
        }
        for position, (law, article) in enumerate(side.members)
    ]
    details = [
        "　".join(filter(None, (law.title, law.number, law.date and f"{law.date} の版", f"{len(law.live)}か条")))
        for law in side.laws
    ]
    return {"name": table.names[number], "details": details, "articles": articles}


def _sheet(table: Table, sheet: Sheet) -> dict[str, Any]:
    return {
        "sides": [sheet.left, sheet.right],
        "alone": sheet.alone,
        "oneSided": sheet.one_sided and [CHANGE_NAMES[change] for change in sheet.one_sided],
        "glossary": sheet.glossary,
        "pairs": [_pair(table, sheet, pair) for pair in sheet.pairs],
    }


def _pair(table: Table, sheet: Sheet, pair: Pair) -> dict[str, Any]:
    found = {
        "ends": [pair.left, pair.right],
        "grade": pair.grade,
        "score": pair.score,
        "shared": pair.shared,
        "verdict": pair.verdict,
        "signature": pair.signature,
    }
    if not pair.change:
        return found
    texts = table.sides[sheet.left].articles[pair.left].text, table.sides[sheet.right].articles[pair.right].text
    return found | {
        "change": CHANGE_NAMES[pair.change],
        "same": pair.change == "unchanged",
        "edits": differences(*texts),
    }
