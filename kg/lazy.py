"""Keeps imports that are not needed from slowing a command's start."""

import importlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def on_first_use(package: str, **modules: str) -> Callable[[str], Any]:
    """A `__getattr__` for the package, given the module that each name comes from."""

    def load(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{modules[name]}"), name)

    return load


def import_without(module: str, optional: str) -> ModuleType:
    """Imports a module that would load `optional` just because it is installed. That can still be imported later."""
    if module in sys.modules or optional in sys.modules:
        return importlib.import_module(module)
    sys.modules[optional] = None  # type: ignore[assignment]
    try:
        return importlib.import_module(module)
    finally:
        del sys.modules[optional]
