"""A fictional Act and its ordinance against a fictional university's guideline, all model-written."""

from extractors import statutes
from extractors.statutes.law import COUNTERPART, GRADE_NAMES
from kg.demo import SAMPLES
from kg.store import Graph

_SHOWN = 4


def demo(graph: Graph) -> list[str]:
    from extractors.statutes.report.table import build_table
    from extractors.statutes.wording import best_line

    act, ordinance, guideline = (SAMPLES / "statutes" / name for name in ("act.xml", "ordinance.md", "guideline.txt"))
    table = build_table(graph, statutes.compare(graph, guideline, [act, ordinance]))
    sheet = table.sheets[0]
    pairs = sorted((pair for pair in sheet.pairs if pair.grade >= COUNTERPART), key=lambda pair: -(pair.score or 0))
    lines = [f"{table.names[0]} × {table.names[1]}: {len(pairs)} pairs of articles answer each other."]
    for pair in pairs[:_SHOWN]:
        lines.append(f"{table.label(0, pair.left)} ⇔ {table.label(1, pair.right)}: {GRADE_NAMES[pair.grade]}")
        for text in (table.sides[0].articles[pair.left].text, table.sides[1].articles[pair.right].text):
            lines.append(f"    {text[slice(*best_line(text, pair.shared))]}")
    return [*lines, f"No counterpart: {'、'.join(table.label(0, position) for position in sheet.alone[0])}"]


def prefetch() -> None:
    from kg.embeddings import MULTILINGUAL
    from kg.hub import hub_folder

    hub_folder(MULTILINGUAL)
