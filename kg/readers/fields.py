"""Documents as records with fields: JSON Lines, JSON, CSV, TSV and xlsx."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.readers.annotated import bioc_document
from kg.readers.json import iter_json
from kg.readers.plain import split_paragraphs
from kg.readers.records import Paragraph, Record, with_title, year_in
from kg.readers.tables import column_name, iter_table

_ALIASES = {
    "id": ("pmid", "doc_id", "document_id", "key", "doc_key", "pmcid", "doi", "番号"),
    "text": ("abstract", "body", "content", "contents", "full_text", "passage", "本文", "テキスト", "抄録"),
    "title": ("article_title", "タイトル", "題名", "表題"),
    "year": ("publication_year", "pub_year", "date", "publication_date", "発行年", "年"),
}
# Rows with such an id would replace one another.
_LOST_ID = re.compile(r"(?i)#[A-Z0/]+[!?]|#?n/a|nan|\d(?:\.\d+)?E\+\d+")


def read_table_records(path: Path) -> Iterator[Record]:
    rows = iter_table(path, ("text",), ("id", "title", "year"), aliases=_ALIASES)
    for place, row in enumerate(rows, 1):
        yield _record(row, place, f"{path}, line {row.line}")


def read_json_records(path: Path) -> Iterator[Record]:
    for place, (where, item) in enumerate(iter_json(path), 1):
        if not isinstance(item, dict):
            raise KgError(f'{path}, {where}: not an object. A record looks like {{"id": "1", "text": "..."}}.')
        if "passages" in item and "text" not in item:
            yield bioc_document(path, item).record()
            continue
        given = {column_name(key): value for key, value in item.items()}
        fields = {
            name: next(given[key] for key in (name, *aliases) if key in given)
            for name, aliases in _ALIASES.items()
            if not given.keys().isdisjoint((name, *aliases))
        }
        if "text" not in fields:
            raise KgError(f"{path}, {where}: no field is named 'text' (found {', '.join(item)[:80]!r}). Rename one.")
        if isinstance(fields["text"], list) and all(isinstance(part, str) for part in fields["text"]):
            fields["text"] = "\n\n".join(fields["text"])
        if wrong := [name for name, value in fields.items() if isinstance(value, dict | list | bool)]:
            raise KgError(f"{path}, {where}: {wrong[0]!r} is neither text nor a number. Make it one.")
        yield _record({name: _text(fields.get(name)) for name in _ALIASES}, place, f"{path}, {where}")


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # JSON can hold half of a surrogate pair, which no database can.
    return "" if value is None else str(value).strip().encode("utf-8", "replace").decode()


def _record(fields: Mapping[str, str], place: int, where: str) -> Record:
    if _LOST_ID.fullmatch(fields["id"]):
        raise KgError(f"{where}: {fields['id']!r} is what a spreadsheet leaves of an id. Put the id back, as text.")
    paragraphs = [Paragraph(text) for text in split_paragraphs(fields["text"])]
    title = fields["title"] or None
    # pandas writes 12 as 12.0 in a column that has an empty cell.
    key = re.sub(r"^(\d+)\.0$", r"\1", fields["id"])
    return Record(key or None, with_title(title, paragraphs), title, year_in(fields["year"]), place=place)
