"""A proof assistant for the inequalities of learning theory.

Names load on first use, so that a command imports only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .kernel.errors import SymlearnError as SymlearnError
    from .networks import Network as Network
    from .networks import backprop as backprop
    from .notes.worked_example import worked_example as worked_example
    from .proof.certificates import verify as verify
    from .proof.declared import argued as argued
    from .proof.declared import checked as checked
    from .proof.declared import include as include
    from .proof.language.author import Proof as Proof
    from .proof.language.citations import cite as cite
    from .proof.language.comparing import under as under
    from .proof.language.reasons import law as law
    from .proof.language.symbols import define as define
    from .proof.language.symbols import function as function
    from .proof.language.sympy_logic import Exists as Exists
    from .proof.language.sympy_logic import ForAll as ForAll
    from .proof.notation import notation as notation
    from .proof.proving import assert_proved as assert_proved
    from .proof.proving import prove as prove
    from .proof.result import Result as Result
    from .proof.theorems import erratum as erratum
    from .proof.theorems import theorem as theorem

_HOMES = {
    "Network": "networks",
    "Exists": "proof.language.sympy_logic",
    "ForAll": "proof.language.sympy_logic",
    "Proof": "proof.language.author",
    "Result": "proof.result",
    "SymlearnError": "kernel.errors",
    "argued": "proof.declared",
    "assert_proved": "proof.proving",
    "checked": "proof.declared",
    "cite": "proof.language.citations",
    "define": "proof.language.symbols",
    "backprop": "networks",
    "erratum": "proof.theorems",
    "function": "proof.language.symbols",
    "include": "proof.declared",
    "law": "proof.language.reasons",
    "notation": "proof.notation",
    "prove": "proof.proving",
    "theorem": "proof.theorems",
    "under": "proof.language.comparing",
    "verify": "proof.certificates",
    "worked_example": "notes.worked_example",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'symlearn' has no attribute {name!r}")
    return getattr(import_module(f"symlearn.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
