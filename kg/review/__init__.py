"""People's decisions on what the extractors propose: from Python, on a local page, or in a sheet."""

from kg.review.entries import Entry
from kg.review.queue import Filter
from kg.review.review import Review

__all__ = ["Entry", "Filter", "Review"]
