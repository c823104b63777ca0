"""BioC, whose XML is read by way of its JSON."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.readers.annotated.values import AnnotatedDocument, AnnotatedRelation, mention_at
from kg.readers.records import TITLE, Paragraph, section_name, year_in
from kg.readers.xml import Element

_ID_INFONS = ("identifier", "Identifier", "MESH", "MeSH", "concept_id", "normalized_id")
_MAX_GAP = 10_000


def bioc_document(path: Path | str, source: Any) -> AnnotatedDocument:
    """One document of BioC JSON, as parsed."""
    try:
        return _bioc(source)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        key = source.get("id") if isinstance(source, dict) else None
        raise KgError(f"{path}, document {key}: not BioC ({type(error).__name__}: {error}). Mend it there.") from error


def _bioc(source: Mapping[str, Any]) -> AnnotatedDocument:
    if not str(source["id"]).strip():
        raise ValueError("the id is empty")
    document = AnnotatedDocument(str(source["id"]).strip(), year=year_in(source.get("year")))
    annotations = [(0, annotation) for annotation in source.get("annotations") or ()]
    relations = list(source.get("relations") or ())
    for index, passage in enumerate(source["passages"]):
        start = None
        for part in [passage] if passage.get("text") else passage.get("sentences") or ():
            gap = int(part.get("offset") or 0) - len(document.text)
            padding = gap if 0 <= gap <= _MAX_GAP else 1
            document.text += " " * padding
            start = len(document.text) if start is None else start
            document.text += part["text"]
            annotations += [(padding - gap, annotation) for annotation in part.get("annotations") or ()]
            relations += part.get("relations") or ()
        infons = passage.get("infons") or {}
        document.year = document.year or year_in(infons.get("year") if index == 0 else None)
        if start is not None:
            unnamed = "" if len(source["passages"]) != 2 else "abstract" if index else TITLE
            section = section_name(infons.get("section_type") or infons.get("type") or unnamed)
            document.paragraphs.append(Paragraph(document.text[start:], section))
    ids = {}
    for shift, annotation in annotations:
        infons = annotation.get("infons") or {}
        ids[annotation.get("id")] = found = next((str(infons[key]) for key in _ID_INFONS if infons.get(key)), "")
        places = [(int(place["offset"]) + shift, int(place["length"])) for place in annotation["locations"]]
        if places and infons.get("CompositeRole") != "IndividualMention":
            start, end = places[0][0], sum(places[-1])
            mention = mention_at(document.text, start, end, annotation.get("text") or "", infons.get("type", ""), found)
            if mention is None:
                raise ValueError(f"annotation {annotation.get('id')} lies outside the text")
            document.mentions.append(mention)
    document.relations = [relation for item in relations if (relation := _relation(item, ids))]
    return document


def _relation(source: Mapping[str, Any], ids: Mapping[str, str]) -> AnnotatedRelation | None:
    """Corpora give the two ends as infons, under names of their own, or as references to annotations."""
    infons = dict(source.get("infons") or {})
    type = infons.pop("relation", None) or infons.pop("type", "")
    ends = [infons[key] for key in ("entity1", "entity2", "role1", "role2") if key in infons]
    ends = ends or [ids.get(node["refid"]) for node in source.get("nodes") or ()] or list(infons.values())
    ends = [end.get("identifier") if isinstance(end, dict) else end for end in ends]
    return AnnotatedRelation(str(ends[0]), type, str(ends[1])) if len(ends) == 2 and all(ends) else None


def as_json(element: Element) -> dict[str, Any]:
    """BioC XML in the shape of BioC JSON."""
    found: dict[str, Any] = {**element.attrib, "infons": {}}
    for child in element.iterchildren("{*}*"):
        if child.tag == "infon":
            found["infons"][child.get("key")] = child.text or ""
        elif child.tag in ("id", "offset", "text"):
            found[child.tag] = child.text or ""
        else:
            found.setdefault(f"{child.tag}s", []).append(as_json(child))
    return {"passages": [], "locations": [], **found}
