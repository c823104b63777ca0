"""Relations between terms, found in text from a few seeds and checked by loop counts (Aramaki et al.)."""

from typing import TYPE_CHECKING

from kg.lazy import on_first_use

if TYPE_CHECKING:
    from extractors.relations.run import extract
    from extractors.relations.settings import Constants

__all__ = ["Constants", "extract"]
__getattr__ = on_first_use(__name__, Constants="settings", extract="run")
