"""All that the library can say of one network: each bound that applies, and why the others do not."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ...kernel.errors import InputError
from ...kernel.terms import Term, call, num
from .bound import Bound, Solved, derivation_of
from .catalogue import bound_named
from .closed import holds
from .counts import Counts
from .derivation import ConditionFails
from .exact import digits_above
from .reading import Setting
from .sources import Source

_DIGITS = 6
_GROWTH = {"eq-4.2": "eq_4_2", "eq-4.3": "eq_4_3", "thm-25.3": "thm_25_3"}


@dataclass(frozen=True)
class Dimension:
    """A bound on the VC dimension."""

    name: str
    value: int
    bound: Bound
    growth: Bound | None = None  # if the value is the largest m at which this bound reaches 2**m


@dataclass(frozen=True)
class Value:
    """A bound at the given sample size, or why it does not apply there."""

    digits: str | None
    vacuous: bool = False
    reason: str = ""


@dataclass
class Route:
    """A bound on the deviation, as a function of n."""

    name: str
    bound: Bound
    solved: Solved | None = None
    value: Value | None = None


@dataclass
class Survey:
    counts: Counts
    samples: int | None
    delta: Term | None
    target: Term | None
    dimensions: dict[str, Dimension] = field(default_factory=dict)
    growth: dict[str, Value] = field(default_factory=dict)  # the logarithms in base 2
    routes: list[Route] = field(default_factory=list)
    entropy: Bound | None = None
    left_out: dict[str, str] = field(default_factory=dict)
    used: list[Bound] = field(default_factory=list)

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(source for bound in self.used for source in derivation_of(bound).sources))

    @property
    def best(self) -> Bound:
        """The least sample size, if there is a target; else the least bound on the VC dimension."""
        solved = [route.solved for route in self.routes if route.solved]
        if solved:
            return min(solved, key=int).bound
        return min(self.dimensions.values(), key=lambda dimension: dimension.value).bound


def survey(
    counts: Counts,
    samples: int | None = None,
    delta: str | None = None,
    target: str | None = None,
    weight_bound: str | None = None,
) -> Survey:
    found = Survey(counts, samples, _positive(delta, "delta", below_one=True), _positive(target, "the target"))
    limit = _positive(weight_bound, "the bound on the weights")
    growth = _dimensions(found)
    _deviations(found, growth)
    if samples is not None:
        for name, key in _GROWTH.items():
            if name not in found.left_out:
                found.growth[name] = _growth_at(found, bound_named(key)(counts), samples)
    if limit is None:
        found.left_out["rem-5.3-network"] = "it needs a bound on the weights, --weight-bound"
    else:
        found.entropy = _tried(found, "rem-5.3-network", lambda: bound_named("network_entropy")(counts, B=limit))
    found.left_out["thm-5.3"] = "it is for the square loss, and for outputs within [-1, 1]"
    return found


def _positive(text: str | None, name: str, below_one: bool = False) -> Term | None:
    if text is None:
        return None
    percent = text.strip().endswith("%")
    term = Setting().term(f"({text.strip()[:-1]})/100" if percent else text, name)
    if term.free:
        raise InputError(f"{name} must be a number, not {term:brief}")
    if not holds(call(">", term, 0)) or (below_one and not holds(call("<", term, 1))):
        raise InputError(f"{name} must {'lie in (0, 1)' if below_one else 'be positive'}, and is {term:brief}")
    return term


def _tried(found: Survey, name: str, make: Callable[[], Bound]) -> Bound | None:
    try:
        bound = make()
    except InputError as error:
        found.left_out[name] = str(error).replace(f"{name} needs", "it needs")
        return None
    found.used.append(bound)
    return bound


def _dimensions(found: Survey) -> dict[str, Bound]:
    """Returns the bounds on the growth function that gave one."""
    counts = found.counts
    growth = {"eq-4.2": bound_named("eq_4_2")(counts)}
    closed = {"eq-4.4": "eq_4_4"}
    if counts.is_threshold:
        growth["thm-25.3"] = bound_named("thm_25_3")(counts)
        closed |= {"cor-25.3-vc": "cor_25_3_vc", "cor-25.3-vc, second form": "cor_25_3_vc_iterated"}
    else:
        found.left_out["thm-25.3"] = "it needs the threshold activation, as does cor-25.3-vc"
    for name, bound in growth.items():
        solved = bound.vc_bound()
        found.dimensions[name] = Dimension(name, solved.value, solved.bound, bound)
        found.used.append(solved.bound)
    for name, key in closed.items():
        if applied := _tried(found, name, lambda key=key: bound_named(key)(counts)):  # type: ignore[misc]
            found.dimensions[name] = Dimension(name, applied.floor(), applied)
    return growth


def _deviations(found: Survey, growth: dict[str, Bound]) -> None:
    sharp = found.dimensions["eq-4.2"].bound
    if found.delta is None:
        outer, first = bound_named("prop_3_4"), Route("cor-3-vc", bound_named("cor_3_vc").using(sharp))
    else:
        outer = bound_named("prop_3_4_high_probability")(delta=found.delta)
        first = Route("prop-3.4 with (n+1)^V", outer.using(bound_named("sauer_polynomial"), sharp))
    found.routes = [
        first,
        Route("prop-3.4 with (en/V)^V", outer.using(bound_named("sauer_exponential"), sharp)),
        *[Route(f"prop-3.4 with {name}", outer.using(bound)) for name, bound in growth.items()],
    ]
    for route in found.routes:
        found.used.append(route.bound)
        if found.target is not None:
            route.solved = route.bound.sample_size(found.target)
        if found.samples is not None:
            try:
                value = derivation_of(route.bound(n=found.samples)).right
                route.value = Value(digits_above(value, _DIGITS), holds(call(">=", value, 1)))
            except ConditionFails as error:
                route.value = Value(None, reason=str(error))


def _growth_at(found: Survey, bound: Bound, m: int) -> Value:
    try:
        value = derivation_of(bound(m=m)).right
    except ConditionFails as error:
        return Value(None, reason=str(error))
    found.used.append(bound)
    return Value(
        digits_above(call("log2", value), min(len(str(m)), _DIGITS * 2) + 3), holds(call(">=", value, num(2) ** m))
    )
