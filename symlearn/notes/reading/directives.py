"""Read the directives, and keep what those with a reach have said since the section began."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from ...kernel.terms import PI, E, conjuncts
from ..latex import latex
from . import vocabulary as v
from .context import Context, Definition
from .formula import Parser
from .lexer import Refused, Token, joined, lex
from .names import is_name, name_end
from .nodes import Nodes, after_scripts, everything, node_at, quoted, spelling, split
from .relations import condition
from .remarks import FOR_ALL, is_names
from .scanner import Directive
from .tree import tree
from .unknowns import ENCLOSING, unknown_at

WITH_REACH = ("assume", "integers", "opaque", "function", "let")
WORDS = ("check", "given", "using", "by", *WITH_REACH)
_MEANT = {"int": "integers", "suppose": "assume", "define": "let", "cite": "by", "verify": "check", "use": "using"}
_BETWEEN_FORMULAS = re.compile(r"(?:[\s,;.~]|and)*")
_FENCES = ("$", "$$", r"\(", r"\)")


def unknown_directive(directive: Directive) -> Refused:
    close = get_close_matches(_MEANT.get(directive.word, directive.word), WORDS, n=1)
    advice = f"did you mean {close[0]}?" if close else f"the directives are {', '.join(WORDS)}"
    return Refused(directive.at, f"unknown directive '{directive.word}'; {advice}")


def formulas(directive: Directive) -> list[Nodes]:
    """Each $...$ of the directive. If it has none, all of it is one formula."""
    if isinstance(directive.math, Refused):
        raise directive.math
    pieces: list[list[Token]] = [[]]
    depth = 0
    for token in directive.math:
        depth += (token.text == "{") - (token.text == "}")
        pieces.append([]) if token.text in _FENCES and depth == 0 else pieces[-1].append(token)
    if len(pieces) % 2 == 0:
        raise Refused(directive.at, f"a $ of this '{directive.word}' is never closed")
    for place in range(len(pieces) - 3, 0, -2):
        if FOR_ALL.fullmatch(joined(pieces[place])) and is_names(tree(pieces[place + 1])):
            del pieces[place : place + 2]  # "for all $i$" says nothing more
    for words in map(joined, pieces[::2] if len(pieces) > 1 else []):
        if not _BETWEEN_FORMULAS.fullmatch(words):
            advice = "it takes formulas between dollars, with commas between them, and each directive has its own line"
            raise Refused(directive.at, f"cannot read '{words}' in '{directive.word}': {advice}")
    found = [tree(piece) for piece in pieces[1::2] or pieces]
    if not all(found):
        raise Refused(directive.at, f"'{directive.word}' needs a formula, between dollars")
    return list(found)


def labels(directive: Directive) -> list[str]:
    text = re.sub(r"\\(?:eq|c|C|auto)?ref\{([^}]*)\}", r"\1", directive.rest)
    found = [label.strip().lstrip("@#") for label in re.split(r"[,;]|\sand\s", text) if label.strip()]
    if not found:
        raise Refused(directive.at, "'using' needs the label of a display, or the id of a library theorem")
    return found


@dataclass(frozen=True)
class Scope:
    assumptions: tuple[Nodes, ...] = ()  # also what `integers` says
    equations: Mapping[str, Nodes] = field(default_factory=dict)  # of `let`, by the name that each defines
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    opaque: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    shaped: frozenset[str] = frozenset()  # the names of vectors and matrices
    doubts: tuple[str, ...] = ()  # the directives that could not be read

    def context(self, guessing: bool = False) -> Context:
        return Context(self.opaque, self.functions, self.definitions, self.equations, guessing, gathering=True)

    def doubting(self, doubt: str) -> Scope:
        return replace(self, doubts=(*self.doubts, doubt))

    def check(self, nodes: Nodes) -> Nodes:
        """Refuse a hypothesis at its own line, unless only a display can settle how it is read."""
        for formula in conjuncts(condition(Parser([], self.context()), nodes, nodes[0])):
            if not formula.free and (constant := next((x for x in formula.args if x in (E, PI)), None)):
                name = latex(constant)
                raise Refused(nodes[0].at, f"{name} is the constant; for a variable, first write 'opaque ${name}$'")
        return nodes

    def after(self, word: str, found: Sequence[Nodes]) -> Scope:
        scope = self
        for nodes in found:
            if word == "assume":
                scope = replace(scope, assumptions=(*scope.assumptions, scope.check(nodes)))
            elif word == "let":
                scope = scope._let(nodes)
            else:
                for part in filter(None, split(nodes, ",")):
                    scope = scope._declare(word, part)
        return scope

    def _declare(self, word: str, nodes: Nodes) -> Scope:
        if word == "function":
            if not is_name(nodes[0]) or not _is_one_term(nodes):
                raise Refused(nodes[0].at, f"'function' takes names, and {quoted(nodes)} is none")
            return replace(self, functions=self.functions | {spelling(nodes[: name_end(nodes, 0)])})
        if not _is_one_term(nodes):
            example = r"such as n, R(f) or \mathbb{E}[X]"
            raise Refused(nodes[0].at, f"'{word}' takes single terms, {example}, and {quoted(nodes)} is none")
        if word == "opaque":
            return replace(self, opaque=self.opaque | {spelling(nodes)})
        at, scope = nodes[0].at, self._with_variable(nodes)
        whole = [*nodes, *tree(lex(r"\in \mathbb{Z}", at.file, at.line))]
        return replace(scope, assumptions=(*scope.assumptions, scope.check(whole)))

    def _with_variable(self, nodes: Nodes) -> Scope:
        """e and pi are no constants once a directive gives them a value or a kind."""
        return replace(self, opaque=self.opaque | {spelling(nodes)}) if spelling(nodes) in ("e", r"\pi") else self

    def _let(self, nodes: Nodes) -> Scope:
        head, *sides = split(nodes, "=", v.DEFINES)
        if len(sides) != 1 or not head or not sides[0] or not _is_one_term(head):
            raise Refused(nodes[0].at, f"'let' takes a definition such as $a = b + 1$, and {quoted(nodes)} is none")
        [body], end = sides, name_end(head, 0)
        is_function = is_name(head[0]) and end == len(head) - 1 and head[end].text == "("
        is_function = is_function and is_names(head[end].inside) and spelling(head) not in self.opaque
        name = spelling(head[:end] if is_function else head)
        if _holds(body, head[:end] if is_function else head):
            raise Refused(nodes[0].at, f"{name} stands in its own definition; state an equation with 'assume'")
        if is_function:
            parameters = tuple(split(head[end].inside, ","))
            Parser(body, self.context()).whole()
            return replace(self, definitions={**self.definitions, name: Definition(parameters, body)})
        scope = self._with_variable(head)
        if is_name(head[0]) and end < len(head):
            scope = replace(scope, opaque=scope.opaque | {name})
        return replace(scope, equations={**scope.equations, name: scope.check(nodes)})


def _is_one_term(nodes: Nodes) -> bool:
    if found := unknown_at(nodes, 0):
        return found[0] == len(nodes)
    if not is_name(nodes[0]):
        return False
    end = name_end(nodes, 0)
    bracket = after_scripts(nodes, end)
    return end == len(nodes) or (node_at(nodes, bracket).text in ENCLOSING and bracket == len(nodes) - 1)


def _holds(body: Nodes, term: Nodes) -> bool:
    """Whether the term stands in the body, other than as a part of a longer name."""
    found = [body, *[part for x in everything(body) if x.text not in (*v.ACCENTS, *v.FONTS, "_") for part in x.parts]]
    written = spelling(term)
    return any(
        spelling(row[start : start + len(term)]) == written and name_end(row, start) <= start + len(term)
        for row in found
        for start in range(len(row))
    )
