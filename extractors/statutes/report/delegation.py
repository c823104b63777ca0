"""A gap in an Act may be no gap: the Act may leave the matter to an ordinance."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from extractors.statutes.references import is_name_of
from extractors.statutes.side import Side
from kg.store import Graph

_DELEGATION = re.compile(r"(政令|(?:内閣府|[一-龥]{2,6}?省)令|主務省令|[一-龥]{2,10}?(?:委員会|院)規則)で定める")


def missing_ordinances(graph: Graph, sides: Sequence[Side]) -> list[dict[str, Any]]:
    """The Acts that leave details to an ordinance that is no part of the comparison, with any that the graph has."""
    rows = [row for row in graph.read("read/statutes/laws") if row["under"]]
    compared = {law.id for side in sides for law in side.laws}
    found = {}
    for side in sides:
        for law in side.laws if any(not side.is_version_of(other) for other in sides) else ():
            delegates = Counter(kind for article in law.live for kind in set(_DELEGATION.findall(article.text)))
            ordinances = [row for row in rows if is_name_of(row["under"], law)]
            is_act = "法律" in law.number or any("この法律" in article.text for article in law.live[:3])
            if is_act and delegates and not any(row["id"] in compared for row in ordinances):
                kind, articles = delegates.most_common(1)[0]
                loaded = list(dict.fromkeys(row["title"] for row in ordinances))
                found[law.law_id] = {"law": law.title, "kind": kind, "articles": articles, "loaded": loaded}
    return list(found.values())
