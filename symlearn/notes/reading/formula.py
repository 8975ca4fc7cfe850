"""Read nodes as a term, as a mathematician would. What can be read in two ways is refused, with both of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from flint import fmpq, fmpz

from ...kernel.terms import Term, add, call, mul, num
from . import vocabulary as v
from .context import Context, Symbol
from .families import templated
from .folds import fold
from .functions import extremum, function
from .lexer import Refused
from .names import is_name, is_one_name, letters_in, variable_name
from .nodes import NOTHING, NUMBER, PROSE, SCRIPTS, Node, Nodes, node_at, quoted, spelling, two_readings
from .symbols import DependsOnIndex, named, transposed_end
from .unknowns import ANY, ENCLOSING, Range, bound_names, in_operand, unknown_at

_FENCES = {"|": "abs", r"\lfloor": "floor", r"\lceil": "ceiling"}
_ADVICE = {
    ",": "a list has no value, and a decimal number needs a point",
    r"\dots": r"write the terms with \sum or \prod",
    r"\infty": "symlearn works with real numbers",
    r"\pm": "write the two cases apart",
    "|": "this bar has no partner",
    "*": r"write a product with \cdot",
    PROSE: r"set a remark apart with \quad or &&",
}


class Parser:
    def __init__(self, nodes: Nodes, context: Context, bound: Mapping[str, Term] | None = None) -> None:
        self.nodes, self.context, self.position = nodes, context, 0
        self.bound = bound or {}  # the indices of the sums around, and the parameters of a definition

    @property
    def next(self) -> Node:
        return self.nodes[self.position] if self.position < len(self.nodes) else NOTHING

    def take(self, *texts: str) -> Node | None:
        if (node := self.next).text not in texts:
            return None
        self.position += 1
        return node

    def read(self, nodes: Nodes, of: Node, bound: Mapping[str, Term] | None = None) -> Term:
        """A part of the formula, such as an argument of this node."""
        if not nodes:
            raise Refused(of.at, f"{quoted([of])} lacks a value")
        return Parser(nodes, self.context, self.bound if bound is None else bound).whole()

    def stopped(self) -> Refused:
        node = self.next
        if not node.text:
            return Refused(self.nodes[-1].at, f"the formula ends after {quoted(self.nodes[-1:])}")
        advice = _ADVICE.get(node.text)
        if advice is None and node.text[1:].isalpha() and not node.parts and not v.is_known(node.text):
            advice = "it is no macro of these notes, and no command that symlearn reads"
        after = f" after {quoted(self.nodes[: self.position])}" if self.position else ""
        shown = node.text if node.text.startswith(r"\begin") else quoted([node])
        return Refused(node.at, f"cannot read {shown}{after}" + (f": {advice}" if advice else ""))

    def whole(self) -> Term:
        terms = []
        sign = self.take("+", "-")
        while True:
            if sign and sign.text == self.next.text == "-":
                raise two_readings([sign, self.next], "+", "one - on both sides of a line break", "write one sign")
            term = -self.product() if sign and self.take("-") else self.product()
            terms.append(-term if sign and sign.text == "-" else term)
            if not (sign := self.take("+", "-")):
                break
        if self.next.text:
            raise self.stopped()
        return add(*terms)

    def starts_factor(self) -> bool:
        return in_operand(self.next) and self.next.text not in ("/", *v.TIMES)

    def product(self) -> Term:
        start = self.position
        factors = [self.factor()]
        while True:
            if self.take(*v.TIMES):
                factors.append(self.signed())
            elif self.take("/"):
                slash = self.position
                factors = [mul(*factors) / self.signed()]
                if self.starts_factor():
                    raise self.after_slash(start, slash)
            elif self.starts_factor():
                self.refuse_doubtful_number()
                factors.append(self.factor())
            else:
                return mul(*factors)

    def signed(self) -> Term:
        return -self.factor() if self.take("-") else self.factor()

    def after_slash(self, start: int, slash: int) -> Refused:
        middle = self.position
        while self.starts_factor():
            self.position += 1
        top, below, rest = (self.nodes[a:b] for a, b in ((start, slash - 1), (slash, middle), (middle, self.position)))
        first, second = f"{quoted(top)}/({quoted([*below, *rest])})", f"({quoted(top)}/{quoted(below)}){quoted(rest)}"
        return two_readings(self.nodes[start : self.position], first, second)

    def refuse_doubtful_number(self) -> None:
        before, node = self.nodes[self.position - 1], self.next
        after, last = (node_at(self.nodes, self.position + k) for k in (1, 2))
        if node.text == NUMBER and is_name(before) and not (node.at.spaced or node.apart or after.text in SCRIPTS):
            letter = spelling([before])
            raise two_readings([before, node], f"{letter}_{{{node.value}}}", rf"{letter} \cdot {node.value}")
        if before.text != NUMBER:
            return
        if node.text == NUMBER and after.text != "_":
            both = (before.value + node.value, rf"{before.value} \cdot {node.value}")
            raise two_readings([before, node], *both)
        is_tight = before.value == "1" or not any(part.at.spaced for part in (node, after, last))
        if node.text in ("e", "E") and after.text in ("+", "-") and last.text == NUMBER and is_tight:
            raise two_readings([before, node, after, last], "a power of 10", "a product with e", "write 10^{...}")
        if node.text == r"\frac" and all(len(part) == 1 and part[0].text == NUMBER for part in node.parts):
            fraction = spelling([node])
            raise two_readings([before, node], f"{before.value} + {fraction}", rf"{before.value} \cdot {fraction}")

    def factor(self) -> Term:
        if end := transposed_end(self):
            return self.unknown(end)
        return self.suffixed(self.primary())

    def suffixed(self, term: Term) -> Term:
        raised = self.nodes[self.position - 1].text == "^" and term.op == "exp"
        while node := self.take("^", "!"):
            if node.text == "!" and self.next.text == "!":
                raise Refused(node.at, "cannot read !!: write a double factorial as a product")
            if raised:
                written = self.nodes[max(0, self.position - 3) : self.position]
                raise two_readings(written, "a part of the exponent", "applied to the power", "add brackets")
            raised = node.text == "^"
            term = term ** self.read(node.inside, node) if raised else call("factorial", term)
        return term

    def unknown(self, end: int, known: Range = ANY, is_name: bool = False) -> Term:
        """The nodes from here to the end, as one variable."""
        nodes, self.position = self.nodes[self.position : end], end
        written = spelling(nodes)
        if self.varies(nodes):
            if not self.context.reads_families or any(re.search("[_^']", name) for name in self.bound):
                raise DependsOnIndex
            return templated(self, nodes, known)
        is_free = written not in self.context.opaque
        symbol = Symbol(written, nodes, is_name, is_free, known)
        return self.context.variable(variable_name(nodes) if is_name else written, symbol)

    def varies(self, nodes: Nodes, but: Collection[str] = ()) -> bool:
        """Whether a bound name stands among these nodes, or in what `let` says of their names."""
        bound = {re.split("[_^']", name)[0] for name in self.bound if name not in but}
        if not bound:
            return False
        found = set(letters_in(nodes)) - (bound_names(nodes) if but else set())
        meanings = {name: set(letters_in(equation)) for name, equation in self.context.equations.items()}
        meanings |= {name: definition.free_letters for name, definition in self.context.definitions.items()}
        while reached := [name for name in meanings if re.split("[_^'(]", name)[0] in found]:
            found = found.union(*map(meanings.pop, reached))
        return not bound.isdisjoint(found)

    def primary(self) -> Term:
        node = self.next
        if not node.text:
            raise self.stopped()
        is_defined = is_name(node) and spelling([node]) in self.context.definitions
        if not is_defined and (found := unknown_at(self.nodes, self.position)):
            if found[0] == self.position + 1 and node.text in v.BIG_OPERATORS:
                raise Refused(node.at, f"{node.text} lacks a value")
            return fold(self, found[0]) or self.unknown(*found)
        if is_name(node):
            return named(self)
        if node.text in (r"\max", r"\min"):
            return extremum(self)
        if node.text in v.FUNCTIONS or node.text in v.RECIPROCALS:
            return function(self)
        if node.text not in (NUMBER, r"\frac", r"\binom", r"\sqrt") and not (node.parts and node.value):
            raise self.stopped()
        self.position += 1
        return _number(node) if node.text == NUMBER else self.compound(node)

    def compound(self, node: Node) -> Term:
        if node.text in _FENCES:
            value = self.read(node.inside, node)
            if node.text == "|" and value.op == "var" and value.data[0].isupper() and not self.bound:
                self.context.likely.append(call("Int", value))  # |S| may be the size of a set
            return call(_FENCES[node.text], value)
        if node.text in (r"\frac", r"\binom"):
            top, bottom = node.parts
            if _is_differential(top) and _is_differential(bottom) and len(bottom) > 1 and is_name(bottom[1]):
                raise two_readings([node], "a derivative", "a fraction", r"for the fraction, write d \cdot x")
            return call("div" if node.text == r"\frac" else "binomial", self.read(top, node), self.read(bottom, node))
        if node.text == r"\sqrt":
            value, *index = (self.read(part, node) for part in node.parts)
            if index and index[0] not in (num(2), num(4)) and not self.bound:  # an odd root of -8 is no power
                self.context.likely.append(call(">=", value, 0))
            return value ** (1 / index[0]) if index else call("sqrt", value)
        if node.text in (r"\begin{cases}", r"\begin{dcases}"):
            from .relations import cases

            return cases(self, node)
        if node.text == "{":
            return self.unseen_group(node)
        if node.text not in ENCLOSING or node.value != v.BRACKETS[node.text]:
            self.position -= 1
            raise self.stopped()
        term = self.read(node.inside, node)
        if node.text == r"\{" and term.op in ("var", "num"):
            raise two_readings([node], "a set", "a fractional part", "use round brackets for a value")
        if self.next.text in ("_", "^") and spelling(self.next.inside) == "+":
            self.position += 1
            return call("max", term, 0)
        if node.text == "[" and is_one_name(node.inside):
            raise two_readings([node], "a set", "an integer part", "use round brackets for a value")
        order = self.next.inside[0] if self.next.text == "^" and len(self.next.inside) == 1 else NOTHING
        if order.text == "(" and len(order.inside) == 1:
            raise two_readings([node, self.next], "a power", "a derivative", "for the power, drop the brackets")
        return term

    def unseen_group(self, node: Node) -> Term:
        """Braces group nothing for a reader, so they may not change the value."""
        before, after = node_at(self.nodes, self.position - 2).text, self.next.text
        part = Parser(node.inside, self.context, self.bound)
        term = None if node.inside[0].text in ("+", "-") else part.factor()
        if term is not None and not part.next.text and not (after in ("^", "!") and _is_open_ended(node.inside, term)):
            return term
        if before in ("", "+") and after in ("", "+", "-"):
            return self.read(node.inside, node)
        inside = quoted(node.inside)
        raise two_readings([node], f"({inside})", f"{inside} with no brackets, as it is typeset", "add brackets")


def _is_open_ended(factor: Nodes, term: Term) -> bool:
    """Whether a power after this factor looks like a part of it, as after e^x or \\log x."""
    if factor[-1].text == "^":
        return term.op != "var"
    return factor[0].text in v.BIG_OPERATORS or (factor[0].text in v.FUNCTIONS and factor[-1].text not in ENCLOSING)


def _is_differential(nodes: Nodes) -> bool:
    return spelling(nodes[:1]) in ("d", r"\mathrm{d}") and not any(node.text in ("+", "-") for node in nodes)


def _number(node: Node) -> Term:
    whole, _, decimals = node.value.partition(".")
    return num(fmpq(fmpz(whole + decimals), fmpz(10) ** len(decimals)))
