"""The words that a person stood behind in accepting an edge, of all that the runs have found for it."""

from collections import defaultdict
from collections.abc import Mapping

from kg.export.selection import EdgeRow, source_of
from kg.store.database import Row

_BY_A_PERSON = "review"


def citations(edge: EdgeRow, started: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each source with its quotation. `started` says when each run did."""
    claim = edge.claim or {}
    ranked = sorted(edge.evidence, key=_as_in_review)
    # A selection may have withheld the best quote, and the next does not take its place.
    quotes = claim["quotes"] if claim.get("best_quote") in (claim.get("quotes") or ()) else []
    earlier = [one for one in ranked if one["run"] == _BY_A_PERSON or started[one["run"]] < claim["when"]]
    shown = _shown_first(ranked, earlier, quotes) if quotes else []
    cited = shown + [one for one in ranked if one["run"] == _BY_A_PERSON]
    if not cited:
        # The passage may have left the graph, and the decision keeps its words.
        return [("no source", quote) for quote in quotes[:1]]
    by_source = defaultdict(list)
    for one in sorted(cited, key=lambda one: (one["passage"], one["start"])):
        by_source[source_of(one)].append(one["words"])
    return [(source, " … ".join(dict.fromkeys(words))) for source, words in by_source.items()]


def _as_in_review(evidence: Row) -> tuple[float, str, int]:
    return -(1.0 if evidence["score"] is None else evidence["score"]), evidence["passage"], evidence["start"]


def _shown_first(ranked: list[Row], earlier: list[Row], quotes: list[str]) -> list[Row]:
    """The best evidence at the time of the decision, and the spans that were found together with it."""
    if any(one["words"] == quotes[0] for one in earlier):
        first, seen = earlier[0], earlier
    elif again := [one for one in ranked if one["words"] == quotes[0]]:
        # A later run has replaced the one that was reviewed, and found the same words.
        first, seen = again[0], [one for one in ranked if one["words"] in quotes]
    else:
        return []
    if first["score"] is None:
        return [first]
    return [one for one in seen if all(one[key] == first[key] for key in ("document", "run", "score"))]
