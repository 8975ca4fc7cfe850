"""What the LaTeX printer writes, the reader reads as the same term."""

import random
from math import prod

import pytest
from flint import fmpq

from symlearn.kernel.binding import bind, nameless
from symlearn.kernel.terms import PI, RELATIONS, UNARY, E, all_of, any_of, call, make, num, rebuild, subterms, var
from symlearn.notes.export.breaking import broken
from symlearn.notes.export.formulas import Handwriting
from symlearn.notes.latex import latex
from symlearn.notes.latex_names import name_latex
from symlearn.notes.reading.context import Context
from symlearn.notes.reading.formula import Parser
from symlearn.notes.reading.lexer import lex
from symlearn.notes.reading.nodes import spelling
from symlearn.notes.reading.relations import condition
from symlearn.notes.reading.tree import tree

NAMES = ["x", "y", "n", "d", "T", "E", "P", "O", "delta", "Delta", "varepsilon", "W_1", "x_12", "Lbar", "OPT", "a_m_t"]
NUMBERS = [num(value) for value in (0, 1, 2, 3, 10, 100, 2025, fmpq(1, 4), fmpq(5, 2))]
OTHER_NUMBERS = [num(value) for value in (-1, fmpq(1, 3), fmpq(-7, 3), fmpq(-1, 2))]


def term(rng, depth, names):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice([var(rng.choice(names))] * 5 + [rng.choice(NUMBERS)] * 3 + [E, PI, rng.choice(OTHER_NUMBERS)])

    def parts(count):
        return [term(rng, depth - 1, names) for _ in range(count)]

    op = rng.choice(["add", "mul", "div", "pow", "unary"] * 3 + ["neg", "min", "max", "binomial", "If", "fold"])
    if op == "fold":
        index = "ijkl"[min(3, len(names) - len(NAMES))]
        body = term(rng, depth - 1, [*names, index])
        limits = sorted(parts(2), key=lambda limit: limit not in NUMBERS[:2])  # from n to 1 is refused
        return bind(rng.choice(["Sum", "Product", "Max"]), var(index), body, *limits, display=index)
    if op == "If":
        return make("If", formula(rng, depth - 1, names), *parts(2))
    if op in ("unary", "neg"):
        return make(rng.choice(UNARY) if op == "unary" else op, *parts(1))
    return make(op, *parts(rng.choice([2, 3]) if op in ("add", "mul") else 2))


def formula(rng, depth, names):
    if depth == 0 or rng.random() < 0.6:
        op = rng.choice([*RELATIONS, "Int"])
        return make(op, *[term(rng, depth, names) for _ in range(1 if op == "Int" else 2)])
    first, second = (formula(rng, depth - 1, names) for _ in range(2))
    return rng.choice([all_of(first, second), any_of(first, second), make("not", first)])


def on_paper(t):
    """The term without what no page can show: how a sum or product is nested, e**x for exp(x), the kind of a number."""
    t = rebuild(t, [on_paper(arg) for arg in t.args])
    if t.op == "num" and t not in NUMBERS:
        size = num(abs(t.data)) if t.data.q <= 2 else num(abs(t.data.p)) / num(t.data.q)
        return -size if t.data < 0 else size
    if t.op in ("add", "mul", "and", "or"):
        return make(t.op, *[part for arg in t.args for part in (arg.args if arg.op == t.op else [arg])])
    return call("exp", t.args[1]) if t.op == "pow" and t.args[0] is E else t


def read_back(t, written=None):
    nodes = tree(lex(written or latex(t)))
    context = Context(alone={spelling(tree(lex(name_latex(name)))) for name in NAMES})
    parser = Parser(nodes, context)
    return nameless(condition(parser, nodes, nodes[0]) if t.is_formula else parser.whole())


@pytest.mark.parametrize("seed", range(10))
def test_printing_a_term_and_reading_it_back_gives_the_same_term(seed):
    rng = random.Random(seed)
    for _ in range(80):
        t = (formula if rng.random() < 0.2 else term)(rng, rng.randint(1, 4), NAMES)
        plain = on_paper(t)
        assert read_back(plain) is nameless(plain), latex(plain)
        assert on_paper(read_back(t)) is nameless(plain), latex(t)


PRIME = 2**61 - 1


def fingerprint(t):
    """Its value modulo a prime, with each operation but those of a field as a random function."""
    values = [fingerprint(arg) for arg in t.args]
    if t.op == "num":
        return int(t.data.p) * pow(int(t.data.q), -1, PRIME) % PRIME
    if t.op == "div":
        return values[0] * pow(values[1], PRIME - 2, PRIME) % PRIME
    if t.op in ("add", "mul", "neg"):
        return {"add": sum(values), "mul": prod(values), "neg": -values[0]}[t.op] % PRIME
    return random.Random(repr((t.op, t.data if t.op in ("var", "bound") else None, values))).randrange(PRIME)


@pytest.mark.parametrize("seed", range(5))
def test_what_export_prints_has_the_same_value_in_a_line_of_text_and_broken_into_lines(seed):
    rng, printer = random.Random(seed), Handwriting({}, 1000)
    terms = [on_paper(term(rng, rng.randint(2, 4), NAMES)) for _ in range(150)]
    for t in (t for t in terms if all(part.op != "If" for part in subterms(t))):
        for written in (printer.inline(t), " ".join(broken(printer.latex(t), 80))):
            assert fingerprint(on_paper(read_back(t, written))) == fingerprint(nameless(t)), written
