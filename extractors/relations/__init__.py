"""Relations between terms, found in text from a few seeds and checked by loop counts (Aramaki et al.)."""

from extractors.relations.run import extract
from extractors.relations.settings import Constants

__all__ = ["Constants", "extract"]
