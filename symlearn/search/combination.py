"""Write a goal as a sum of products of facts and squares. The `cone` package finds the numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..kernel.arithmetic import combine
from ..kernel.terms import FALSE, ONE, Term, call
from ..kernel.theorem import Theorem
from . import atoms
from .cone import Constraint, Polynomial, decompose
from .derived import Later, order, times
from .facts import Fact, exponential
from .forms.polynomials import Poly, Ring

if TYPE_CHECKING:
    from .context import Context

MAX_FACTS = 40
MAX_TERMS = 400
_STEPS = (1, 4, 30, 200)  # for each effort


def relevant(ctx: Context, poly: Poly, extra: Sequence[Fact] = ()) -> list[Fact]:
    """The facts that are linked to the polynomial through shared atoms, nearest first; all, for the polynomial 0."""
    found: list[Fact] = []
    waiting = [fact for fact in (*extra, *ctx.facts) if fact.sign != "!="]
    reached: list[Term] = list(poly.atoms if poly else dict.fromkeys(a for f in waiting for a in f.poly.atoms))
    for atom in reached:
        near = [fact for fact in waiting if atom.free and atom in fact.poly.atoms]
        waiting = [fact for fact in waiting if fact not in near]
        new = [*near, *atoms.about(ctx, atom), *ctx.box.facts_on(atom)]
        found += new
        reached += [a for a in dict.fromkeys(a for fact in new for a in fact.poly.atoms) if a not in reached]
        if len(found) > MAX_FACTS:
            break
    return found


def find(ctx: Context, poly: Poly, strict: bool, effort: int, extra: Sequence[Fact] = ()) -> Later | None:
    """poly >= 0 or poly > 0. For 0 > 0, the proof is of False."""
    if len(poly) > MAX_TERMS:
        return None
    facts = relevant(ctx, poly, extra)
    ring = Ring([poly, *[fact.poly for fact in facts]])
    facts += [exponential(*ring.generator(i).terms) for i, atom in enumerate(ring.atoms) if atom.op == "exp"]
    facts = list({(fact.poly, fact.sign): fact for fact in facts}.values())
    if not ring.atoms:
        return None
    (goal, unit), forms = ring.vectors(poly), [ring.vectors(fact.poly) for fact in facts]
    constraints = [
        Constraint(_with_unit(ring, fact.poly) if len(fact.poly) == 1 else vectors, fact.sign)
        for fact, (vectors, _) in zip(facts, forms, strict=True)
    ]
    ctx.session.spend(_STEPS[effort] * (0.5 + (len(facts) + len(poly)) / 16))
    summands = decompose(goal, constraints, strict, effort, ctx.session.expired)
    if summands is None:
        return None

    def proof() -> Theorem:
        products = []
        for weight, root, indices in summands:
            factors: list[Theorem | tuple[Theorem, int]] = [facts[i].proof() for i in indices]
            factors += [
                (exponential(forms[i][1]).proof(), -1) for i in indices if forms[i][1] and len(facts[i].poly) > 1
            ]
            factors += [exponential(unit).proof()] if unit else []
            square = ONE if root is None else ring.from_vectors(root.items()).term
            products.append(times(*factors, weight=ring.from_vectors(weight.items()).term, root=square))
        return combine(call(order(strict), poly.term, 0) if poly else FALSE, products, [])

    return proof


def _with_unit(ring: Ring, monomial: Poly) -> Polynomial:
    """A monomial's vector, with its exponentials left in."""
    ((m, c),) = monomial.terms.items()
    powers = dict(m)
    return {tuple([int(powers.get(atom, 0) * grain) for atom, grain in zip(ring.atoms, ring.grains, strict=True)]): c}
