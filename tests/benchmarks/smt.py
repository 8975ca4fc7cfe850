"""Ask z3 or cvc5 about a claim: its hypotheses, and its denied conclusion, with every condition of definedness.

cvc5 has exp and trigonometry of its own. What a solver lacks is named by a new variable, with first-order bounds
and monotonicity. Sums, factorials and binomials are unsupported unless their value is a rational number.
"""

from fractions import Fraction
from itertools import permutations

from flint import fmpq

from symlearn.kernel.analysis import evaluate
from symlearn.kernel.errors import Rejected
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import Undecided
from symlearn.kernel.rationals import literal
from symlearn.kernel.terms import ONE, call, num

PLAIN = {"add": "+", "mul": "*", "neg": "-", "div": "/", "==": "=", "!=": "distinct", "implies": "=>", "Int": "is_int"}
PLAIN |= {op: op for op in ("<", "<=", ">", ">=", "not")}
NATIVE = {"exp": "exp", "sin": "sin", "cos": "cos", "atan": "arctan"}
DEFINITIONS = {
    "e": lambda: call("exp", 1),
    "sqrt": lambda u: u ** (ONE / 2),
    "log2": lambda u: call("log", u) / call("log", 2),
    "sinh": lambda u: (call("exp", u) - call("exp", -u)) / 2,
    "cosh": lambda u: (call("exp", u) + call("exp", -u)) / 2,
    "tanh": lambda u: 1 - 2 / (call("exp", 2 * u) + 1),
    "tan": lambda u: call("sin", u) / call("cos", u),
    "ceiling": lambda u: -call("floor", -u),
    "abs": lambda u: call("max", u, -u),
    "min": lambda u, v: -call("max", -u, -v),
}
# What is said of y = f(x)
BOUNDS = {
    "pi": "(< 3.141592653 {y} 3.141592654)",
    "exp": "(and (> {y} 0.0) (>= {y} (+ {x} 1.0)) (<= (* {y} (- 1.0 {x})) 1.0) (= (= {y} (+ {x} 1.0)) (= {x} 0.0))"
    " (=> (= {x} 1.0) (< 2.718281828 {y} 2.718281829)))",
    "log": "(=> (> {x} 0.0) (and (<= (+ {y} 1.0) {x}) (<= (- {x} 1.0) (* {y} {x}))"
    " (=> (= {x} 2.0) (< 0.69314718 {y} 0.69314719))))",
    "sin": "(and (<= (* {y} {y}) 1.0) (<= (* {y} {y}) (* {x} {x})))",
    "cos": "(and (<= (* {y} {y}) 1.0) (>= (+ {y} {y} (* {x} {x})) 2.0))",
    "atan": "(and (< (- 1.5707964) {y} 1.5707964) (<= (* {y} {y}) (* {x} {x})))",
}
MAX_POWER = 64


class Unsupported(Exception):
    pass


class Script:
    def __init__(self, claim, native):
        self.native, self.helpers, self.facts = native, {}, []
        self.names = {x: f"x{number}" for number, x in enumerate(claim.variables)}
        self.whole = {x for x in claim.variables if call("Int", x) in claim.hypotheses}
        stated = [*map(self.write, claim.hypotheses), f"(not {self.write(claim.conclusion)})"]
        for ((f, a), u), ((g, b), v) in permutations(self.helpers.items(), 2):
            if f == g and f in ("exp", "log", "atan"):
                self.facts.append(f"(=> (and (< {a} {b}) {f'(> {a} 0.0)' if f == 'log' else 'true'}) (< {u} {v}))")
                self.facts.append(f"(=> (= {a} {b}) (= {u} {v}))")
        sorts = {name: "Int" if x in self.whole else "Real" for x, name in self.names.items()}
        sorts |= dict.fromkeys(self.helpers.values(), "Real")
        self.text = "".join(f"(declare-const {name} {sort})" for name, sort in sorts.items())
        self.text += "".join(f"(assert {formula})" for formula in (*self.facts, *stated))

    def helper(self, function, x, fact):
        if (function, x) not in self.helpers:
            self.helpers[function, x] = f"y{len(self.helpers)}"
            self.facts.append(fact.format(x=x, y=self.helpers[function, x]))
        return self.helpers[function, x]

    def write(self, term):
        op = term.op
        if op == "var":
            return f"(to_real {self.names[term]})" if term in self.whole else self.names[term]
        if op in DEFINITIONS:
            return self.write(DEFINITIONS[op](*term.args))
        if (value := self.rational(term)) is not None:
            return f"(/ {value.p}.0 {value.q}.0)" if value >= 0 else f"(- {self.write(num(-value))})"
        if op == "pow":
            return self.power(*term.args)
        if op == "Int" and term.args[0] in self.whole:
            return "true"
        if op in ("Sum", "Product", "factorial", "binomial", "ForAll"):
            raise Unsupported
        args = " ".join(map(self.write, term.args))
        if op in ("and", "or"):
            return f"({op} {args} {'true true' if op == 'and' else 'false false'})"
        if op in PLAIN or (self.native and op in NATIVE):
            return f"({(PLAIN | NATIVE)[op]} {args})"
        if op == "max":
            return f"(ite (> {args}) {args})"
        if op == "floor":
            return f"(to_real (to_int {args}))"
        if self.native:
            return "real.pi" if op == "pi" else self.helper(op, args, "(=> (> {x} 0.0) (= (exp {y}) {x}))")
        return self.helper(op, args, BOUNDS[op])

    def rational(self, term):
        if term.free or term.op not in ("Sum", "Product", "factorial", "binomial"):
            value = literal(term)
            return value if value is not None and value.height_bits() < 20_000 else None
        try:
            with working_precision(64):
                value = Evaluator({}).value(term)
        except (Undecided, Rejected):
            return None
        return value if isinstance(value, fmpq) and value.height_bits() < 20_000 else None

    def power(self, base, exponent):
        if base.op == "e":
            return self.write(call("exp", exponent))
        a, k = self.write(base), literal(exponent)
        if k is None or max(abs(k.p), k.q) > MAX_POWER:
            b, usual = self.write(exponent), self.write(call("exp", exponent * call("log", base)))
            other = self.helper("pow", f"{a} {b}", "true")
            return f"(ite (> {a} 0.0) {usual} (ite (< {a} 0.0) {other} (ite (= {b} 0.0) 1.0 0.0)))"
        if k.q > 1:
            a = self.helper(k.q, a, "(=> (>= {x} 0.0) (and (>= {y} 0.0) (= {x} (* " + "{y} " * int(k.q) + "))))")
        product = f"(* 1.0 1.0 {f'{a} ' * abs(int(k.p))})"
        return product if k >= 0 else f"(/ 1.0 {product})"


def confirmed(claim, point):
    """A solver's point counts if the kernel confirms it, as it is or rounded."""
    for limit in (10**60, 10**6, 100):
        values = {x: num(fmpq(*value.limit_denominator(limit).as_integer_ratio())) for x, value in point.items()}
        try:
            evaluate(claim.failure_at(values), 4_096)
        except Rejected:
            continue
        return "refuted"
    return "unknown"


def ask_z3(claim, seconds):
    import z3

    script, solver = Script(claim, native=False), z3.Solver()
    solver.from_string(script.text)
    answer = solver.check()
    if answer != z3.sat:
        return "proved" if answer == z3.unsat else "unknown"
    point = {}
    for x, name in script.names.items():
        value = solver.model().eval(z3.Int(name) if x in script.whole else z3.Real(name), model_completion=True)
        point[x] = Fraction((value.approx(40) if z3.is_algebraic_value(value) else value).as_string())
    return confirmed(claim, point)


def ask_cvc5(claim, seconds):
    import cvc5

    script, solver = Script(claim, native=True), cvc5.Solver(cvc5.TermManager())
    solver.setOption("produce-models", "true")
    solver.setOption("tlimit-per", str(int(950 * seconds)))
    reader = cvc5.InputParser(solver)
    reader.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL){script.text}", "claim")
    while not (command := reader.nextCommand()).isNull():
        command.invoke(solver, reader.getSymbolManager())
    if solver.checkSat().isUnsat():
        return "proved"
    declared = {str(term): term for term in reader.getSymbolManager().getDeclaredTerms()}
    try:
        return confirmed(claim, {x: solver.getValue(declared[n]).getRealValue() for x, n in script.names.items()})
    except RuntimeError:  # there is no model, or it is irrational
        return "unknown"
