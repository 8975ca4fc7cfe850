"""The kernel proves that backpropagation gives the derivatives, for one architecture and all weights and inputs.

The claim's hypotheses define g, a, d = sigma'(g) and eta by the very steps that `backprop` returns, and keep each
unit off its kinks. Its goal says that each partial equals the Derivative of the output, which is written out from
the architecture alone. The proof takes no search. It is made for an unspecified sigma, where the chain rule and
polynomial algebra suffice, and the activation is then put for sigma.
"""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Mapping

from ..kernel.binding import bind, substitute
from ..kernel.certificate import replay, write
from ..kernel.claim import Claim
from ..kernel.errors import InputError, Rejected, TooLarge
from ..kernel.limits import MAX_BRACKETS, MAX_DEPTH, MAX_TEXT
from ..kernel.logic import assume, cut, logic, rewrite
from ..kernel.printer import show
from ..kernel.terms import Term, add, call, make, subterms, var
from ..kernel.theorem import Theorem
from ..kernel.tokens import printable
from ..proof.finding import Finding
from ..proof.result import Result
from ..proof.statement import Statement
from ..search.outcome import Move
from .activations import Activation
from .architecture import Architecture
from .backpropagation import backprop
from .network import Network, by_name
from .sigma_lemmas import DIFFERENTIABLE, Sigma, as_read, at, by_algebra, differentiated
from .values import as_sympy, as_term, read_value
from .wiring import Wiring, wire

_MAX_PARAMETERS = 5000
_EXPLANATION = (
    Move("Differentiate the output by the chain rule, one parameter at a time."),
    Move("Put in the steps of backpropagation: the two sides are one polynomial in the weights and the units' values."),
)


def certify_backprop(
    architecture: Architecture | Network | Iterable[int],
    activation: object = None,
    *,
    only: Iterable[str] | None = None,
    formulas: Mapping[str, object] | None = None,
) -> Result:
    """Prove every partial, in the parameters and the inputs, or `only` those named. The result has a certificate.

    A network gives its architecture and activation; otherwise the activation is unspecified unless it is given.
    `formulas` puts the caller's own formulas in place of backpropagation's. One that is wrong raises Rejected.
    """
    start = time.perf_counter()
    if activation is None:
        activation = architecture.activation if isinstance(architecture, Network) else "sigma"
    if isinstance(architecture, Network):
        architecture = architecture.architecture
    if not isinstance(architecture, Architecture):
        architecture = Architecture.layered(architecture, "hidden")
    try:
        if architecture.W > _MAX_PARAMETERS:
            raise TooLarge(f"it has {architecture.W:,} parameters, and the most is {_MAX_PARAMETERS:,}")
        claim, theorem = _proof(architecture, Activation.of(activation), only, formulas or {})
        certificate = write(claim, theorem)
    except TooLarge as error:
        raise TooLarge(
            f"this architecture is too large to certify: {error}. A claim is a text of at most {MAX_TEXT:,} characters,"
            f" {MAX_BRACKETS} brackets and {MAX_DEPTH} operations deep, and holds the output written out once for each"
            " partial. Take a smaller architecture, or a few partials at a time with only=[...]"
        ) from None
    replay(certificate)
    finding = Finding("proved", _EXPLANATION, time.perf_counter() - start, certificate)
    result = Result(Statement(claim, ()), finding)
    if architecture.edges is None:
        result._latex = dict(filter(None, (_by_layer(x.data) for x in claim.variables)))
    return result


def _by_layer(name: str) -> tuple[str, str] | None:
    """The layer is a superscript, as in the worked examples."""
    if not (match := re.fullmatch(r"(w|b|g|a|d|eta)([0-9]+)_([0-9_]+)", name)):
        return None
    letter = r"\eta" if match[1] == "eta" else match[1]
    return name, f"{letter}^{{({match[2]})}}_{{{match[3].replace('_', ',')}}}"


def _proof(
    architecture: Architecture, activation: Activation, only: Iterable[str] | None, formulas: Mapping[str, object]
) -> tuple[Claim, Theorem]:
    if architecture.outputs > 1:
        raise InputError(f"a certificate is of one output, and this architecture has {architecture.outputs}")
    wiring = wire(architecture)
    if "sigma" in wiring.inputs:
        raise InputError("an input is named sigma, as the activation is in the proof; rename it")
    names = [*wiring.parameters, *wiring.inputs]
    own = by_name(formulas, names, "parameter")
    if only is not None:
        chosen = by_name(dict.fromkeys([only] if isinstance(only, str) else only), names, "parameter") | own
        names = [name for name in names if name in chosen]
    if not names:
        raise InputError("only=[...] names no parameter")
    *hidden, output = _written_out(wiring).items()
    pre_activations, f = dict(hidden), output[1]
    if f.size * len(names) > MAX_TEXT:
        raise TooLarge("its claim would be too long")
    steps, values = backprop(Network(architecture, "sigma")).shared()
    definitions = {var(name.name): as_term(expr) for name, expr in steps if name != values["f"]}
    units = {as_term(values[name]): term for name, term in pre_activations.items()}
    partials = {name: as_term(values[name]) for name in names}
    sigma = Sigma.of(activation)
    stated = {name: as_read(as_term(as_sympy(read_value(own[name], name))), sigma.functions) for name in own}
    written = {name: sigma.put_into(step) for name, step in definitions.items()}
    given = [call("==", *definition) for definition in written.items()]
    given += [at(guard, g) for g in units for guard in sigma.stated_guards]
    claim = _claim(sigma.put_into(f), partials | stated, given, sigma.functions)

    # For an unspecified sigma.
    in_full, equations = _unfolded(definitions, units)
    smooth = [_moved(DIFFERENTIABLE, equations[g]) for g in units]
    general = {name: cut(_chain_rule(f, var(name), partials[name], in_full, equations), smooth) for name in names}

    # For the activation.
    lemmas = [lemma for g in units for lemma in sigma.lemmas_at(g, definitions)]
    proved = {name: cut(sigma.specialised(theorem), lemmas) for name, theorem in general.items()}
    if stated:
        unfolded = _unfolded(written, {})
        proved |= {name: _restated(proved[name], name, formula, *unfolded) for name, formula in stated.items()}
    guarded = [_moved(guard, sigma.specialised(equations[g])) for g in units for guard in sigma.guards]
    return claim, _concluded(claim, [*proved.values(), *guarded])


def _moved(guard: Term, equation: Theorem) -> Theorem:
    """guard(g) |- guard(G), from g == G."""
    name, in_full = equation.conclusion.args
    return rewrite(at(guard, in_full), assume(at(guard, name)), [equation])


def _concluded(claim: Claim, parts: list[Theorem]) -> Theorem:
    """The claim's goal with all its conditions of definedness, from its hypotheses as the kernel spells them out."""
    hypotheses = [assume(hypothesis) for hypothesis in claim.hypotheses]
    try:
        whole = logic(claim.conclusion, [*parts, *[h for h in hypotheses if h.conclusion.op not in ("or", "implies")]])
    except TooLarge:
        raise
    except Rejected:
        raise Rejected("a formula is rejected: it is not defined wherever the output has a derivative") from None
    respelt = sorted(whole.hypotheses - set(claim.hypotheses), key=lambda formula: formula.key)
    return cut(whole, [logic(f, [h for h in hypotheses if h.conclusion.free <= f.free]) for f in respelt])


def _written_out(wiring: Wiring) -> dict[str, Term]:
    """Each unit's pre-activation in the parameters and inputs alone. The last is the output."""
    values, found = [var(name) for name in wiring.inputs], {}
    for unit in (unit for layer in wiring.layers for unit in layer):
        products = [var(weight) * values[source] for weight, source in zip(unit.weights, unit.sources, strict=True)]
        found["g" + unit.suffix] = g = add(*products, *([var(unit.bias)] if unit.bias else []))
        values.append(make("apply", g, data="sigma"))
    return found


def _claim(f: Term, partials: Mapping[str, Term], given: list[Term], functions: Mapping[str, str]) -> Claim:
    if f.size * len(partials) > MAX_TEXT:
        raise TooLarge("its claim would be too long")
    output = show(f)
    goal = " and ".join(f"Derivative({output}, {show(var(name))}) == {show(value)}" for name, value in partials.items())
    if len(goal) > MAX_TEXT:
        raise TooLarge("its claim would be too long")
    try:
        return Claim(goal, [show(formula) for formula in given], functions=functions)
    except InputError as error:
        if "nested" in str(error):
            raise TooLarge("its output is nested too deeply") from None
        raise


def _unfolded(
    definitions: Mapping[Term, Term], units: Mapping[Term, Term]
) -> tuple[dict[Term, Term], dict[Term, Theorem]]:
    """Each step in the parameters and inputs alone, and the definitions |- step == that."""
    in_full: dict[Term, Term] = {}
    equations: dict[Term, Theorem] = {}
    for name, step in definitions.items():
        used = [equations[part] for part in subterms(step) if part in equations]
        equation = rewrite(call("==", name, substitute(step, in_full)), assume(call("==", name, step)), used)
        equations[name] = by_algebra(call("==", name, units[name]), equation) if name in units else equation
        in_full[name] = equations[name].conclusion.args[1]
    return in_full, equations


def _chain_rule(
    f: Term, x: Term, partial: Term, in_full: Mapping[Term, Term], equations: Mapping[Term, Theorem]
) -> Theorem:
    """|- Derivative(f, x) == partial, for an unspecified sigma."""
    slope = bind("Derivative", x, f, x)
    unfolded = by_algebra(call("==", slope, substitute(partial, in_full)), differentiated(slope)[1])
    return rewrite(call("==", slope, partial), unfolded, [equations[p] for p in subterms(partial) if p in equations])


def _restated(
    theorem: Theorem, name: str, formula: Term, in_full: Mapping[Term, Term], equations: Mapping[Term, Theorem]
) -> Theorem:
    """From Derivative == partial, conclude Derivative == formula, if the two are equal by algebra."""
    slope, partial = theorem.conclusion.args
    unfolded = rewrite(call("==", slope, substitute(partial, in_full)), theorem, list(equations.values()))
    try:
        equal = by_algebra(call("==", slope, substitute(formula, in_full)), unfolded)
    except TooLarge:
        raise
    except Rejected:
        raise Rejected(
            printable(f"the formula for {name} is rejected: algebra does not make {formula} equal to {partial}")
        ) from None
    return rewrite(call("==", slope, formula), equal, list(equations.values()))
