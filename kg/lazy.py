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


def import_without(module: str, *optional: str) -> ModuleType:
    """Imports a module that would load the others just because they are installed. They can still be imported later."""
    hidden = [name for name in optional if name not in sys.modules and module not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        return importlib.import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
