"""Optional dependencies."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..kernel.errors import InputError


def extra(module: str, name: str, purpose: str) -> Any:
    """Import a module of the extra of this name, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise InputError(
            f'{purpose} needs {package}. Install it with `pip install {package}`, or `pip install ".[{name}]"` in a'
            f" clone of symlearn, which is the extra symlearn[{name}]"
        ) from None
