"""What was read of a law, in a few lines that the user can check against the original."""

from collections import Counter
from itertools import groupby, pairwise

from extractors.statutes.law import Law
from extractors.statutes.numbering import numbers_in

_SHOWN_GAPS = 12
_SHOWN_HEADINGS = 40


def outline(law: Law) -> list[str]:
    deleted = len(law.main) - len(law.live)
    depths = Counter(min(provision.depth, 1) for article in law.live for provision in article.provisions)
    lines = [
        f"{law.title}  {law.id}  {law.number}".rstrip(),
        f"  {len(law.main):,} articles{f' ({deleted} deleted)' if deleted else ''}, "
        f"{depths[0]:,} paragraphs, {depths[1]:,} items",
    ]
    levels = max(
        (level for level in (1, 2) if len({a.headings[:level] for a in law.main}) <= _SHOWN_HEADINGS), default=1
    )
    for headings, group in groupby(law.main, key=lambda article: article.headings[:levels]):
        articles = list(group)
        if headings or len(articles) > _SHOWN_HEADINGS:
            span = "―".join(dict.fromkeys((articles[0].title, articles[-1].title)))
            lines.append(f"  {' / '.join(headings) or '本則'}  {span} ({len(articles)})")
        else:
            lines += [f"  {article.name}" for article in articles]
    if gaps := _gaps(law):
        lines.append(f"  The numbering jumps to {'、'.join(gaps[:_SHOWN_GAPS])}. Check these against the original.")
    parts = Counter[str](article.part for article in law.articles)
    apart = [
        f"{name} ({parts[part]})"
        for part, name in (("supplementary", "附則"), ("appendix", "別表・様式"))
        if parts[part]
    ]
    return lines + [f"  Kept apart and not compared: {', '.join(apart)}"] * bool(apart)


def _gaps(law: Law) -> list[str]:
    """An article that a reader missed shows as a gap in the numbers."""
    return [
        article.title
        for before, article in pairwise(law.main)
        if numbers_in(article.key)[0] > numbers_in(before.key.split(":")[-1])[0] + 1
    ]
