"""Where a concept stands in its ontology, read from `extra["parents"]` and MeSH's `extra["tree_numbers"]`."""

from extractors.concepts.stages import Concepts


class Lineage:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        self._above: dict[str, frozenset[str]] = {}

    def _extra(self, id: str, key: str) -> list[str]:
        concept = self._concepts.get(id)
        return list(concept.extra.get(key, ())) if concept else []

    def places(self, id: str) -> list[str]:
        """The concept's tree numbers or, where it has none, its id."""
        return self._extra(id, "tree_numbers") or [id]

    def above(self, id: str) -> frozenset[str]:
        """The places of everything broader. Tree numbers come first, as a chain of broader descriptors misleads."""
        if id not in self._above:
            found: set[str] = set()
            waiting = [id]
            while waiting:
                current = waiting.pop()
                numbers = self._extra(current, "tree_numbers")
                found.update(number[:at] for number in numbers for at, mark in enumerate(number) if mark == ".")
                for parent in [] if numbers else self._extra(current, "parents"):
                    if not found.issuperset(self.places(parent)):
                        found.update(self.places(parent))
                        waiting.append(parent)
            self._above[id] = frozenset(found)
        return self._above[id]

    def is_under(self, id: str, broader: str) -> bool:
        return not self.above(id).isdisjoint(self.places(broader))

    def kind(self, id: str) -> str:
        """MeSH's category, such as C for diseases and D for chemicals. Empty in other ontologies."""
        for own in (id, *self._extra(id, "parents")):
            if numbers := self._extra(own, "tree_numbers"):
                return min(numbers)[0]
        return "".join(self._extra(id, "kind"))
