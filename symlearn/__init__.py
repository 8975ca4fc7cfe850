"""A proof assistant for the inequalities of learning theory.

Names load on first use, so that a command imports only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .kernel.errors import SymlearnError as SymlearnError
    from .proof.certificates import verify as verify
    from .proof.proving import assert_proved as assert_proved
    from .proof.proving import prove as prove
    from .proof.result import Result as Result
    from .proof.theorems import erratum as erratum
    from .proof.theorems import theorem as theorem

_HOMES = {
    "Result": "proof.result",
    "SymlearnError": "kernel.errors",
    "assert_proved": "proof.proving",
    "erratum": "proof.theorems",
    "prove": "proof.proving",
    "theorem": "proof.theorems",
    "verify": "proof.certificates",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'symlearn' has no attribute {name!r}")
    return getattr(import_module(f"symlearn.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
