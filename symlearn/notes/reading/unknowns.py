"""Terms that arithmetic cannot look into, such as expectations, suprema and norms: where one ends, and its sign.

Each stands for one real unknown. Where its end is in doubt the longer reading is taken, which can lose a proof
and cannot give a wrong one.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...kernel.terms import Term, call
from . import vocabulary as v
from .names import is_name, is_one_name, is_set, is_vector, letters_in, name_end
from .nodes import NUMBER, PROSE, ROW, SCRIPTS, WORD, Node, Nodes, after_scripts, node_at, script, split
from .nodes import spelling as spelt

ENCLOSING = ("(", "[", r"\{")
_KINDS = {
    "mean": r"\mathbb{E} \mathbf{E} E Ex",
    "probability": r"\mathbb{P} \mathbf{P} \Pr P Prob",
    "indicator": r"\mathbb{1} \mathbf{1} \mathbb{I}",
    "count": r"\# card Card VCdim VC-dim VCDim VCD rank \dim",
    "spread": r"\mathbb{V} Var var KL diam dist vol",
    "sign": "sign sgn",
    "other": r"tr Tr trace Cov cov argmax argmin \arg " + " ".join(v.OTHER_FUNCTIONS - {r"\dim"}),
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}
_IN_OPERAND = frozenset(
    (NUMBER, WORD, "!", "/", "{", "|", r"\|", r"\#", r"\nabla", r"\partial", r"\circ", r"\sqrt", r"\arg", r"\Pr")
) | {*SCRIPTS, *v.TIMES, *v.ARITY, *v.FUNCTIONS, *v.RECIPROCALS, *v.OTHER_FUNCTIONS, *v.BIG_OPERATORS, *v.BRACKETS}
_SET_SIGNS = (r"\cup", r"\cap", r"\setminus", r"\bigcup", r"\bigcap", r"\triangle")


@dataclass(frozen=True)
class Range:
    """What is known of a value."""

    low: int | None = None
    strict: bool = False  # of the lower bound
    high: int | None = None
    whole: bool = False

    def facts(self, x: Term) -> list[Term]:
        lower = [] if self.low is None else [call(">" if self.strict else ">=", x, self.low)]
        return lower + ([] if self.high is None else [call("<=", x, self.high)]) + [call("Int", x)] * self.whole


ANY, NONNEGATIVE, POSITIVE = Range(), Range(0), Range(0, strict=True)
_UNIT, _COUNT = Range(0, high=1), Range(0, whole=True)
_RANGES = {"indicator": Range(0, high=1, whole=True), "count": _COUNT, "spread": NONNEGATIVE, "sign": Range(-1, high=1)}


def _kind(nodes: Nodes, position: int) -> str | None:
    node, after = nodes[position], node_at(nodes, after_scripts(nodes, position + 1))
    while node.text in v.ACCENTS and len(node.inside) == 1:
        node = node.inside[0]
    if node.text in ("E", "P", "I"):  # which are variables too
        holds_event = after.text in ENCLOSING and any(part.text in v.RELATIONS for part in after.inside)
        if node.text == "E":
            return "mean" if after.text == "[" else None
        return {"P": "probability", "I": "indicator"}[node.text] if holds_event else None
    if node.text == NUMBER:
        return "indicator" if node.value == "1" and script(nodes, position, "_") else None
    if node.text in v.FONTS:
        return _KIND_OF.get(spelt([node]))
    kind = _KIND_OF.get(node.value if node.text == WORD else node.text)
    return kind or ("other" if node.at.text == r"\operatorname" and node.text == WORD and in_operand(after) else None)


def in_operand(node: Node) -> bool:
    return node.text in _IN_OPERAND or is_name(node) or node.text.startswith(r"\begin")


def product_end(nodes: Nodes, position: int) -> int:
    position += node_at(nodes, position).text == "-"
    while in_operand(node_at(nodes, position)):
        position += 1
    return position


def bound_names(nodes: Nodes) -> set[str]:
    """The names under the big operators among these nodes."""
    names: set[str] = set()
    for position, node in enumerate(nodes):
        if node.text in v.BIG_OPERATORS and (below := script(nodes, position, "_")):
            for row in split(below[0].inside if below[0].text == r"\substack" else below, ROW):
                sides = split(row, *v.RELATIONS)
                lettered = [found for side in sides[1:-1] or sides if (found := set(letters_in(side, False)))]
                names = names.union(*(lettered if len(sides) > 2 else lettered[:1]))
    return names


def mentions(nodes: Nodes, names: set[str]) -> bool:
    """Whether one of the names stands free here. f^* and \\hat f are not f."""
    if not (names := names - bound_names(nodes)):
        return False
    for position, node in enumerate(nodes):
        if node.text in v.ACCENTS or node.text in v.FONTS or not node.parts:
            starred = spelt(script(nodes, position, "^") or []) in ("*", r"\star")
            if spelt([node]) in names and not starred:
                return True
        elif any(mentions(part, names) for part in node.parts):
            return True
    return False


def reach(nodes: Nodes, start: int, operand: int) -> int:
    """The end of an operand: its product, and each later summand up to the last that needs its bound names."""
    end = cursor = product_end(nodes, operand)
    bound = bound_names(nodes[start:end])
    while bound and node_at(nodes, cursor).text in ("+", "-"):
        summand, cursor = cursor, product_end(nodes, cursor + 1)
        end = cursor if mentions(nodes[summand:cursor], bound) else end
    return end


def unknown_at(nodes: Nodes, position: int) -> tuple[int, Range] | None:
    """The end and the range of the term that starts here, if it is of this sort whatever the directives say."""
    node, operand = nodes[position], after_scripts(nodes, position + 1)
    subscripted = position + 1 + (node_at(nodes, position + 1).text == "_")
    if node.text in v.BIG_OPERATORS:
        return _big_operator(nodes, position, operand)
    if node.text in (r"\|", r"\langle") and node.parts:
        return subscripted, NONNEGATIVE if node.text == r"\|" else ANY
    if node.text == "|" and node.parts:
        if is_set(node.inside) or any(part.text in _SET_SIGNS for part in node.inside) or _is_braced(node.inside):
            return subscripted, _COUNT if is_set(node.inside) else NONNEGATIVE
        is_norm = subscripted > position + 1 or any(is_vector([part]) for part in node.inside)
        return (subscripted, NONNEGATIVE) if is_norm else None
    if node.text == r"\frac" and len(node.inside) > 1 and node.inside[0].text == r"\partial":
        return (position + 1, ANY) if after_scripts(node.inside, 1) < len(node.inside) else None
    kind = _kind(nodes, position)
    return _operator(nodes, position, operand, kind) if kind else None


def subject_of(term: Nodes) -> str:
    """The w of ||w||_2, |w|, E[w], P(w) or VCdim(w). Such a term can take any value in its range."""
    is_fenced = term[0].text in ("|", r"\|") and term[0].parts
    is_measure = len(term) == 2 and term[1].text in ENCLOSING and _kind(term, 0) in ("mean", "probability", "count")
    inside = term[0].inside if is_fenced else term[1].inside if is_measure else []
    return spelt(inside[:1]) if is_one_name(inside) else ""


def _is_braced(nodes: Nodes) -> bool:
    return len(nodes) == 1 and nodes[0].text == r"\{"


def _operator(nodes: Nodes, position: int, operand: int, kind: str) -> tuple[int, Range]:
    argument, after = node_at(nodes, operand), node_at(nodes, operand + 1)
    if kind == "indicator" and script(nodes, position, "_"):
        if argument.text != "(" or any(part.text in v.RELATIONS for part in script(nodes, position, "_") or []):
            end = name_end(nodes, position)
            return end, _RANGES[kind]
        return operand + 1, _RANGES[kind] if is_one_name(argument.inside) else ANY
    # E(X - a)^2 and E(X - a)(Y - b) are, to most authors, the means of the whole products.
    runs_on = (kind == "mean" and argument.text == "(" and after.text in ("^", "(")) or kind == "count"
    enclosed = argument.text in ENCLOSING and not (runs_on and (kind == "mean" or after.text == "("))
    end = operand + 1 if enclosed else reach(nodes, position, operand)
    if script(nodes, position, "^") and kind != "probability":
        return end, ANY
    if kind == "mean":
        inner = range_of(_unconditioned(argument.inside) if enclosed else nodes[operand:end])
        return end, Range(inner.low, inner.strict, inner.high)
    if kind == "probability":
        return end, _UNIT if enclosed and (nodes[position].text == r"\Pr" or _is_event(argument.inside)) else ANY
    if kind == "indicator" and "I" in spelt([nodes[position]]) and not (enclosed and _is_event(argument.inside)):
        return end, ANY  # it may be an information
    is_plain = enclosed or end == operand or (is_name(argument) and end == name_end(nodes, operand))
    return end, _RANGES.get(kind, ANY) if is_plain and (enclosed or kind != "indicator") else ANY


def _unconditioned(nodes: Nodes) -> Nodes:
    """The X of X | Y."""
    bars = [position for position, node in enumerate(nodes) if node.text in ("|", r"\mid") and not node.parts]
    return nodes[: bars[0]] if len(bars) == 1 else nodes


def _is_event(nodes: Nodes) -> bool:
    """P(f(X) - Y) may be the mean of a function, and I(X; Y) an information."""
    signs = {node.text for node in nodes}
    if ";" in signs or not signs.isdisjoint((*v.RELATIONS, *_SET_SIGNS, PROSE, r"\exists", r"\forall", r"\{")):
        return ";" not in signs
    first = next(letters_in(nodes), "")
    return signs.isdisjoint(v.OPERATORS) and (first.isupper() or first.startswith((r"\math", r"\Omega", r"\bar")))


def _big_operator(nodes: Nodes, position: int, operand: int) -> tuple[int, Range] | None:
    sign = nodes[position].text
    if sign in (r"\max", r"\min") and script(nodes, position, "_") is None:
        inside = node_at(nodes, operand).inside if node_at(nodes, operand).text in ENCLOSING else []
        is_list = len(split(inside, ",")) > 1 and not any(part.text in (*v.RELATIONS, r"\dots") for part in inside)
        if is_list:
            return None
    if sign.endswith("int"):
        ends = (k for k in range(operand, len(nodes)) if spelt(nodes[k : k + 1]) in ("d", r"\mathrm{d}"))
        return product_end(nodes, next(ends, operand)), ANY
    end = reach(nodes, position, operand)
    inner = range_of(nodes[operand:end])
    if inner.low != 0:
        return end, ANY
    strict = inner.strict and sign in (r"\sup", r"\max", r"\min")
    return end, Range(0, strict, None if sign == r"\sum" else inner.high)


def range_of(nodes: Nodes) -> Range:
    """What the shape of an expression shows, whatever its names stand for."""
    ranges: list[Range] = []
    position, is_sum = 0, False
    while position < len(nodes):
        if nodes[position].text in ("+", "/", *v.TIMES):
            is_sum |= nodes[position].text in ("+", "/")
            position += 1
            continue
        position, known = _factor(nodes, position)
        if known.low != 0:
            return ANY
        ranges.append(known)
    if len(ranges) < 2:
        return ranges[0] if ranges else ANY
    return Range(0, all(known.strict for known in ranges), None if is_sum or None in {r.high for r in ranges} else 1)


def _factor(nodes: Nodes, position: int) -> tuple[int, Range]:
    node, end, known = nodes[position], position + 1, ANY
    if found := unknown_at(nodes, position):
        end, known = found
    elif node.text == NUMBER:
        known = POSITIVE if node.value.strip("0.") else NONNEGATIVE
    elif node.text == "e" and node_at(nodes, end).text == "^":
        known = POSITIVE
    elif node.text == r"\exp" and node_at(nodes, end).text in ENCLOSING:
        end, known = end + 1, POSITIVE
    elif node.text in ("|", r"\sqrt") and len(node.parts) == 1:
        known = NONNEGATIVE
    elif node.text in (*ENCLOSING, "{") and node_at(nodes, end).text != "_":
        known = range_of(node.inside)
    elif node.text == r"\frac":
        known = range_of([*node.parts[0], Node("/", node.at), *node.parts[1]]) if _are_products(node) else ANY
    elif is_name(node):
        end = name_end(nodes, position)
    else:
        return end, ANY
    if (power := node_at(nodes, end)).text != "^":
        return end, known
    is_even = len(power.inside) == 1 and power.inside[0].text == NUMBER and power.inside[0].value.isdigit()
    is_even = is_even and power.inside[0].value[-1] in "02468"
    if is_even and node_at(nodes, end + 1).text not in ENCLOSING:  # f^2(x) may be f(f(x))
        return end + 1, Range(0, known.strict)
    return end + 1, Range(0, known.strict) if known.low == 0 else ANY


def _are_products(fraction: Node) -> bool:
    return not any(node.text in v.BIG_OPERATORS for part in fraction.parts for node in part)
