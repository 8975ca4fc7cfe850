"""State the assumptions of a sympy symbol as formulas, exactly: one fewer would allow a wrong counterexample."""

from __future__ import annotations

from collections.abc import Mapping

import sympy as sp

from ..kernel.errors import InputError
from ..kernel.terms import Term, call, make

_SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


def stated_assumptions(name: str, assumptions: Mapping[str, bool], value: Term) -> list[Term]:
    """What the assumptions say of the value, which is taken to be real."""
    try:
        known = sp.Dummy(**{**assumptions, "real": assumptions.get("real", True)}).assumptions0
    except ValueError:  # they contradict "real"
        known = {}
    if not known.get("real"):
        raise InputError(f"{name} is declared not to be a real number, and every value here is real")
    stated: dict[str, bool] = {}
    formulas = []
    if "integer" in known:
        stated["integer"] = known["integer"]
        formulas.append(call("Int", value) if known["integer"] else make("not", call("Int", value)))
    if sign := next((sign for sign in _SIGNS if known.get(sign)), None):
        stated[sign] = True
        formulas.append(call(_SIGNS[sign], value, 0))
    if parity := next((parity for parity in ("even", "odd") if known.get(parity) and sign != "zero"), None):
        stated[parity] = True
        formulas.append(call("Int", (value if parity == "even" else value - 1) / 2))
    implied = sp.Dummy(real=True, **stated).assumptions0
    if lost := [fact for fact in known if implied.get(fact) != known[fact]]:
        fact = max(lost, key=lambda fact: (known[fact], fact))  # prime=True rather than composite=False
        raise InputError(
            f"{name} has the assumption {fact}={known[fact]}, which cannot be stated as a hypothesis;"
            " declare it with a sign, integer, even or odd only"
        )
    return formulas
