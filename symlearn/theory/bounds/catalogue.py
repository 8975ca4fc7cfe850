"""The library's theorems as bounds. Each is read from its statement when it is first asked for."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from .bound import Bound
from .derivation import Derivation

# The module of theory/ that states it, and its id there.
STATED = {
    "massart": ("concentration", "eq-3.1"),
    "prop_3_4": ("deviation", "prop-3.4"),
    "prop_3_4_high_probability": ("deviation", "prop-3.4-high-probability"),
    "cor_3_vc": ("deviation", "cor-3-vc"),
    "sauer_sum": ("sauer", "eq-3.2"),
    "sauer_polynomial": ("sauer", "lemma-3.9"),
    "sauer_exponential": ("sauer", "lemma-25-sauer"),
    "eq_4_2": ("network_vc", "eq-4.2"),
    "eq_4_2b": ("network_vc", "eq-4.2b"),
    "eq_4_3": ("network_vc", "eq-4.3"),
    "eq_4_4": ("network_vc", "eq-4.4"),
    "thm_25_3": ("threshold_networks", "thm-25.3"),
    "cor_25_3_vc": ("threshold_networks", "cor-25.3-vc"),
    "cor_25_3_vc_iterated": ("threshold_networks", "cor-25.3-vc"),
    "prop_5_1": ("line_covering", "prop-5.1"),
    "prop_5_1_grid": ("line_covering", "prop-5.1"),
    "prop_5_2": ("linear_covering", "prop-5.2"),
    "thm_5_3": ("covering_deviation", "thm-5.3"),
    "network_entropy": ("network_covering", "rem-5.3-network"),
    "hoeffding": ("hoeffding", "hoeffding"),
    "hoeffding_two_sided": ("hoeffding", "hoeffding-two-sided"),
    "union_bound": ("hoeffding", "union-bound"),
}


@cache
def bound_named(name: str) -> Bound:
    module, id = STATED[name]
    entries = vars(import_module(f"..{module}", __package__)).values()
    source = next(entry for entry in entries if getattr(entry, "id", None) == id)
    bound = Bound(Derivation.of(source, 1 if name == "prop_5_1_grid" else None, name == "cor_25_3_vc_iterated"))
    if name == "network_entropy":  # n is the sample size everywhere else
        return bound(n="widest")
    return bound.using("VCdim(F) <= V") if name == "cor_3_vc" else bound
