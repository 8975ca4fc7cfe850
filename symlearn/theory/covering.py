"""Covering numbers in the sup norm, and the smallest facts about them that are cited.

An object f is a real function, taken to be 0 outside its domain. Within(f, g, r) says that |f(x) - g(x)| <= r for
all x. N(F, eps) is the least M >= 1 such that M closed balls of radius eps, with any centres, cover the class F. It
stands for that number only where there is one, which is what FiniteN(F, eps) says.

An object C may be a list of functions, item(C, j), and an object x a point of R^d, with entries coordinate(x, i).
"""

from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from .classes import IUTZELER

N = function("N", "object, real -> real")
FiniteN = function("FiniteN", "object, real -> bool", latex=r"N(#1, #2) < \infty")
Within = function("Within", "object, object, real -> bool", latex=r"\lVert #1 - #2 \rVert_\infty \le #3")
item = function("item", "object, real -> object", latex="#1_{#2}")
coordinate = function("coordinate", "object, real -> real", latex="#1[#2]")

Covers = define(
    "Covers(C, M, F, r)",
    "ForAll(f, Member(f, F) -> Exists(j, Int(j) and 1 <= j <= M and Within(f, item(C, j), r)))",
    functions=[Within, item],
)
Packs = define(
    "Packs(C, M, F, r)",
    "ForAll(j, Int(j) and 1 <= j <= M -> Member(item(C, j), F))"
    " and ForAll(i, ForAll(j, Int(i) and Int(j) and 1 <= i < j <= M -> not Within(item(C, i), item(C, j), r)))",
    functions=[Within, item],
)
COVERING = (N, FiniteN, Covers, Packs)

covering_counts = cite(
    "covering-counts",
    "Int(N(F, eps)) and N(F, eps) >= 1",
    f"{IUTZELER}, section 5.1",
    given="FiniteN(F, eps)",
    functions=COVERING,
    title="The covering number counts balls",
)

covering_least = cite(
    "covering-least",
    "FiniteN(F, eps) and N(F, eps) <= M",
    f"{IUTZELER}, section 5.1",
    given=["eps > 0", "M >= 1", "Covers(C, M, F, eps)"],
    integers="M",
    functions=COVERING,
    title="No cover has fewer balls than the covering number",
)

covering_packing = cite(
    "covering-packing",
    "N(F, eps) >= M",
    "the pigeonhole principle",
    given=["eps > 0", "FiniteN(F, eps)", "Packs(C, M, F, 2*eps)"],
    integers="M",
    functions=COVERING,
    title="Functions that are more than a diameter apart need a ball each",
)
