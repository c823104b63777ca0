"""What every report shows: a run's pairs with people's decisions laid over them."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import combinations
from typing import Any

from extractors.statutes.comparing import pair_decisions, run_sides
from extractors.statutes.law import COUNTERPART, GRADE_NAMES, Law
from extractors.statutes.methods import DEFAULT
from extractors.statutes.report.delegation import missing_ordinances
from extractors.statutes.rows import article_id, one_sided_changes
from extractors.statutes.side import Side
from kg.model import Decision, Run
from kg.store import Graph

CHANGE_NAMES = {
    "unchanged": "変更なし",
    "changed": "改正",
    "renumbered": "条番号の変更",
    "renumbered+changed": "条番号の変更・改正",
    "added": "新設",
    "removed": "削除",
}


@dataclass(frozen=True)
class Pair:
    """`left` and `right` count a side's live articles. `proposed` is the method's grade; `grade` is what stands."""

    left: int
    right: int
    grade: int
    proposed: int = 0
    score: float | None = None
    shared: tuple[str, ...] = ()
    change: str | None = None
    decision: Decision | None = None

    @property
    def verdict(self) -> str:
        if self.decision is None:
            return ""
        if self.decision.verdict == "rejected":
            return "却下"
        if not self.proposed:
            return "追加"
        return "承認" if self.grade == self.proposed else f"{GRADE_NAMES[self.proposed]}から変更"

    @property
    def signature(self) -> str:
        """Who decided, when and why."""
        if self.decision is None:
            return ""
        day = datetime.fromisoformat(self.decision.when).astimezone().strftime("%Y-%m-%d %H:%M")
        return f"{self.decision.who}、{day}" + (f"：{self.decision.why}" if self.decision.why else "")


@dataclass(frozen=True)
class Sheet:
    """Two sides. `alone` has each one's articles with no counterpart, and for versions `one_sided` says why."""

    left: int
    right: int
    pairs: list[Pair]
    alone: tuple[list[int], list[int]]
    one_sided: tuple[str, str] | None
    glossary: list[list[str]]


@dataclass(frozen=True)
class Table:
    run: Run
    sides: list[Side]
    sheets: list[Sheet]
    missing: list[dict[str, Any]]

    def law_name(self, law: Law) -> str:
        """Its title, with its date or its id where titles alone do not tell two laws apart."""
        dates = [other.date for side in self.sides for other in side.laws if other.title == law.title]
        if len(dates) == 1:
            return law.title
        return f"{law.title}（{law.date if law.date and dates.count(law.date) == 1 else law.law_id}）"

    @property
    def names(self) -> list[str]:
        return ["・".join(map(self.law_name, side.laws)) for side in self.sides]

    def label(self, side: int, position: int, *, captioned: bool = True) -> str:
        """An article's name, after its law's where the side has several."""
        laws = self.sides[side].laws
        law, article = self.sides[side].members[position]
        prefix = f"{law.title.removeprefix(laws[0].title) or law.title} " if len(laws) > 1 else ""
        return prefix + (article.name if captioned else article.title)

    @property
    def caveat(self) -> str:
        has_grades = not all(sheet.one_sided for sheet in self.sheets)
        gaps = "「対応なし」は、高い類似性以上の条が見つからなかったことを示します。" * has_grades
        return (
            "判定は機械による推定です。「確認」の記載がない組は、人が確かめていません。"
            f"{gaps}附則と別表は比較していません。"
        )

    @property
    def notes(self) -> list[str]:
        notes = [
            f"{note['law']}は{note['articles']}の条で詳細を{note['kind']}に委任していますが、その{note['kind']}は"
            "この比較に含まれていません。「対応なし」の事項が、そちらに定められていることがあります。"
            for note in self.missing
        ]
        if self.run.job.method != DEFAULT:
            notes.append(
                "この手法の判定は得点の順位で区切っています。関係のない法令どうしでも、上位の組は「一致」になります。"
            )
        return notes


def build_table(graph: Graph, run: Run) -> Table:
    sides = run_sides(graph, run)
    place = {article: (number, i) for number, side in enumerate(sides) for i, article in enumerate(side.ids)}
    pairs: dict[tuple[str, str], Pair] = {}
    for row in graph.results(run, everything=True):
        if row["grade"]:
            first, second = article_id(row, "left"), article_id(row, "right")
            found = row["grade"], row["grade"], row["score"], tuple(row["shared"]), row.get("change")
            pairs[first, second] = Pair(place[first][1], place[second][1], *found)
    for (first, second), decision in pair_decisions(graph, sides).items():
        pair = pairs.get((first, second), Pair(place[first][1], place[second][1], COUNTERPART))
        grade = int(decision.corrections.get("grade", pair.grade)) if decision.verdict == "accepted" else 0
        pairs[first, second] = replace(pair, grade=grade, change=pair.change if grade else None, decision=decision)
    sheets = []
    for (left, right), glossary in zip(combinations(range(len(sides)), 2), run.report["glossaries"], strict=True):
        own = [pair for ends, pair in pairs.items() if (place[ends[0]][0], place[ends[1]][0]) == (left, right)]
        own.sort(key=lambda pair: (pair.left, -pair.grade, -(pair.score or 0)))
        answered = [pair for pair in own if pair.grade >= COUNTERPART]
        alone = (
            sorted(set(range(len(sides[left].ids))) - {pair.left for pair in answered}),
            sorted(set(range(len(sides[right].ids))) - {pair.right for pair in answered}),
        )
        are_versions = run.job.method == DEFAULT and sides[left].is_version_of(sides[right])
        one_sided = one_sided_changes(sides[left], sides[right]) if are_versions else None
        sheets.append(Sheet(left, right, own, alone, one_sided, glossary))
    return Table(run, sides, sheets, missing_ordinances(graph, sides))
