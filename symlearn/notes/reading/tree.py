"""Nest the tokens of some mathematics by their brackets and arguments, and drop what only changes the look."""

from __future__ import annotations

import re
from dataclasses import replace

from . import vocabulary as v
from .bars import between_bars
from .lexer import Refused, Token, joined
from .nodes import GAP, NUMBER, PROSE, ROW, SCRIPTS, WORD, Node, node_at, spelling
from .stream import Stream
from .tidying import marked, tidied, unbroken
from .tokens import usual_spelling, with_environments

_MAX_DEPTH = 50
_DIGITS = frozenset("0123456789")
_WORD_SPACES = (r"\;", "\\ ", "~", r"\enspace")  # two in a row set things apart as \quad does
_CLOSERS = frozenset(v.BRACKETS.values())
_SIDED = {"|": "vert", r"\|": "Vert", "<": "angle", ">": "angle"}
_PAIRS = {("<", "="): r"\le", (">", "="): r"\ge", (":", "="): v.DEFINES, ("=", ":"): "=:"}
_NEGATED = {"=": r"\ne", r"\in": r"\notin", "<": r"\nless", ">": r"\ngtr", r"\le": r"\nleq", r"\ge": r"\ngeq"}
_A_NAME = re.compile(r"[^\W\d_][^\W_]*(?:-[^\W\d_]{2,})*")  # VC-dim, but not n-1
_A_WORD = re.compile(r"[^\W\d_][^\W_]*(?:[-_][^\W_]+)*")  # in text, where a hyphen is no minus
_LINKING_WORDS = re.compile(
    r"(?:if|iff|for|and|or|not|but|where|when|whenever|while|with|by|since|because|as|so|then|hence|thus|therefore"
    r"|whence|implies|given|provided|assuming|unless|except|else|otherwise|eventually|whp)(?: |$)",
    re.IGNORECASE,
)


def tree(tokens: list[Token]) -> list[Node]:
    try:
        return _Builder(with_environments(tokens), 0).sequence(None)[0]
    except RecursionError:
        raise Refused(tokens[0], "the formula is nested too deeply") from None


class _Builder:
    def __init__(self, tokens: list[Token], depth: int) -> None:
        self.stream = Stream(tokens=[plain for token in tokens for plain in usual_spelling(token)])
        self.depth = depth
        self.unseen = 0  # how many of those levels are mere braces

    def peek(self, ahead: int = 0) -> Token:
        waiting = self.stream.waiting
        return waiting[-1 - ahead] if ahead < len(waiting) else Token("")

    def sequence(self, opening: Token | None) -> tuple[list[Node], str]:
        """The nodes up to the bracket that closes this one, and that bracket."""
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Refused(opening or self.peek(), f"the formula is nested more than {_MAX_DEPTH} deep")
        nodes: list[Node] = []
        apart = False
        while token := self.stream.next():
            text = token.text
            if text in v.THIN_SPACES:
                apart = True
                if text in _WORD_SPACES and self.peek().text in _WORD_SPACES:
                    nodes.append(Node(GAP, token))
            elif text == "]" and node_at(nodes, len(nodes) - 1).text == r"\in":
                nodes.append(self.french_interval(token))
            elif text in _CLOSERS or (text.startswith(r"\end{") and text[5:-1] not in v.LAYOUTS):
                if opening is None or not _closes(opening.text, text):
                    raise Refused(token, f"{text} closes " + (f"{opening.text}" if opening else "no bracket"))
                break
            elif new := self.nodes_of(token, nodes):
                nodes += [replace(new[0], apart=True), *new[1:]] if apart else new
                apart = False
        if token is None and opening is not None:
            raise Refused(opening, f"{opening.text} is never closed")
        self.depth -= 1
        if opening is not None and not opening.text.startswith(r"\begin") and opening.text != "{":
            nodes = unbroken(nodes)
        return tidied(nodes), token.text if token else ""

    def of(self, tokens: list[Token]) -> list[Node]:
        nodes = _Builder(tokens, self.depth).sequence(None)[0]
        return list(nodes[0].inside) if len(nodes) == 1 and nodes[0].text == "{" else nodes

    def argument(self, of: Token, is_last: bool = True) -> list[Node]:
        """As in TeX, a group or one token. A font or a name takes its own argument along."""
        first = self.peek()
        if first.text in (*v.ARITY, *v.NAMES, *v.WORDS, r"\sqrt"):
            self.stream.next()
            return self.nodes_of(first, [])
        if is_last and first.text in _DIGITS and (more := self.more_digits()):
            whole, cut = f"{of.text}{{{first.text}{more}}}", f"{of.text}{{{first.text}}} times {more}"
            reason = f"it can be {whole} or, as TeX sets it, {cut}; add braces"
            raise Refused(of, f"{of.text}{first.text}{more} is ambiguous: {reason}")
        return self.of(self.stream.argument(of))

    def more_digits(self) -> str:
        """What makes the next token the start of a longer number, as in 10 and 1.5."""
        ahead = [self.peek(1), self.peek(2)][: 1 + (self.peek(1).text == ".")]
        return joined(ahead) if ahead[-1].text in _DIGITS and not any(token.spaced for token in ahead) else ""

    def nodes_of(self, token: Token, before: list[Node]) -> list[Node]:
        text = token.text
        if text in _DIGITS or (text == "." and self.peek().text in _DIGITS and not self.peek().spaced):
            return [self.number(token)]
        if text in ("^", "_"):
            inside = self.argument(token)
            if inside and all(node.text == "'" for node in inside):
                return inside
            return [Node(text, token, (inside,))] if inside else []
        if text in v.BRACKETS:
            return self.bracket(token, before)
        if (pair := _PAIRS.get((text, self.peek().text))) and not self.peek().spaced:
            self.stream.next()
            return [Node(pair, token)]
        if text == "!" and self.peek().text == "=" and token.spaced and not self.peek().spaced:
            raise Refused(token, r"!= is ambiguous: it can be \ne or a factorial and then =; write one of them")
        return [Node(text, token)] if text[0] != "\\" else self.command(token)

    def number(self, token: Token) -> Node:
        digits = token.text
        while True:
            ahead = [self.peek(k).text for k in range(7)]
            mark = 3 if ahead[:3] == ["{", ",", "}"] else int(ahead[0] in v.THIN_SPACES)
            if ahead[0] in _DIGITS and self.peek().spaced and self.peek(1).text in ("^", "!"):
                break  # 2 3^n, which the parser refuses
            if ahead[0] in _DIGITS or (ahead[0] == "." and ahead[1] in _DIGITS and "." not in digits):
                digits += ahead[0]
                self.stream.next()
            elif mark and _DIGITS.issuperset(ahead[mark : mark + 3]) and ahead[mark + 3] not in _DIGITS:
                if mark == 3 and (digits == "0" or "." in digits):
                    break
                del self.stream.waiting[-mark:]  # between thousands
            else:
                break
        if mark == 3 and ahead[3] in _DIGITS:
            raise Refused(token, f"cannot read the comma after {digits}: a decimal number needs a point")
        if re.fullmatch(r"0\d{2}(?:\.\d+)?", digits):
            raise Refused(token, f"cannot read the number {digits}: between thousands, write {{,}} or no comma")
        return Node(NUMBER, token, value=digits)

    def bracket(self, token: Token, before: list[Node]) -> list[Node]:
        is_set = node_at(before, len(before) - 1).text == r"\in"
        if token.text == "[" and is_set and self.next_square_bracket() == "[":
            return [self.french_interval(token)]
        self.unseen += token.text == "{"
        inside, closing = self.sequence(token)
        self.unseen -= token.text == "{"
        if token.text in (r"\lvert", r"\lVert"):
            return [between_bars(Node("|", token), inside, double=token.text == r"\lVert")]
        if token.text != "{":
            return [Node(token.text, token, (inside,), closing)]
        last = len(before) - 1
        while node_at(before, last).text in SCRIPTS:
            last -= 1
        groups = self.peek().text in ("^", "!") or node_at(before, last).text in (*v.FUNCTIONS, "/")
        ends_argument = node_at(before, last).text in v.FUNCTIONS and node_at(inside, 0).text not in v.BRACKETS
        ends_argument &= self.peek().text.isalnum() or self.peek().text in ("^", "!", *v.GREEK)  # as in \log{2}n
        is_kept = groups and len(inside) > (not ends_argument)
        return [Node("{", token, (inside,), "}")] if is_kept else inside  # braces are not seen

    def next_square_bracket(self) -> str:
        return next((token.text for token in reversed(self.stream.waiting) if token.text in ("[", "]", ")")), "")

    def french_interval(self, token: Token) -> Node:
        """]a, b[ is (a, b)."""
        closing = "[" if self.next_square_bracket() == "[" else "]"
        inside = self.of(self.stream.until([closing], token))
        return Node("(" if token.text == "]" else "[", token, (inside,), ")" if closing == "[" else "]")

    def command(self, token: Token) -> list[Node]:
        text, stream = token.text, self.stream
        if text in v.SIZES:
            self.sized(token)
        elif text in v.UNSEEN_WITH_ARGUMENT:
            stream.take("*")
            stream.optional(token)
            stream.argument(token)
        elif text in v.ARITY:
            return self.with_arguments(token)
        elif text == r"\sqrt":
            index = stream.optional(token)
            return [Node(text, token, (self.argument(token), *([self.of(index)] if index else [])))]
        elif text in v.NAMES or text in v.WORDS:
            stream.take("*")
            return self.words(token)
        elif text in v.SWITCHES:
            count = next((k for k in range(len(stream.waiting)) if self.peek(k).text == "}"), len(stream.waiting))
            stream.waiting.insert(len(stream.waiting) - count, token._replace(text="}"))
            stream.push([token._replace(text=v.SWITCHES[text]), token._replace(text="{")])
        elif text.startswith((r"\begin{", r"\end{")):
            return self.environment(token)
        elif text in v.UNSEEN_WITH_OPTION:
            stream.optional(token)
        elif text not in v.UNSEEN:
            return self.decoration(token)
        return []

    def sized(self, token: Token) -> None:
        """\\left( is (, and \\left| is a bar that opens."""
        sign = self.peek()
        side = "l" if token.text.endswith(("left", "l")) else "r" if token.text.endswith(("right", "r")) else ""
        if sign.text == ".":
            self.stream.next()
        elif sign.text in _SIDED and side:
            self.stream.waiting[-1] = sign._replace(text=f"\\{side}{_SIDED[sign.text]}")
        elif sign.text == "|" and token.text.endswith(("middle", "m")):
            self.stream.waiting[-1] = sign._replace(text=r"\mid")
        elif sign.text == r"\lvert":  # apart from the one before, so that the two are no norm
            self.stream.waiting[-1] = sign._replace(spaced=token.spaced)

    def with_arguments(self, token: Token) -> list[Node]:
        arity = v.ARITY[token.text]
        parts = tuple(self.argument(token, is_last=count == arity) for count in range(1, arity + 1))
        inside = parts[0]
        letters = next((k for k, node in enumerate(inside) if node.text in SCRIPTS), len(inside))
        if token.text in v.FONTS and letters > 1 and _A_NAME.fullmatch(word := spelling(inside[:letters])):
            return [*self.name(token, word), *inside[letters:]]
        if len(parts) == 1 and len(inside) > 1 and all(node.text in ("_", "'") for node in inside[1:]):
            return [Node(token.text, token, (inside[:1],)), *inside[1:]]  # \hat{x_i} is \hat{x}_i
        return [Node(token.text, token, parts)]

    def name(self, token: Token, word: str) -> list[Node]:
        if len(word) == 1 and token.text in (r"\mathit", r"\textit", r"\textbf"):
            letter = Node(word, token)
            return [Node(r"\mathbf", token, ([letter],)) if token.text == r"\textbf" else letter]
        command = v.ALIASES.get(f"\\{word}", f"\\{word}")
        if command in (*v.FUNCTIONS, *v.RECIPROCALS, *v.OTHER_FUNCTIONS, *v.BIG_OPERATORS, r"\Pr", r"\mod"):
            return [Node(command, token)]
        return [Node("e", token) if word == "e" and token.text != r"\mathsf" else Node(WORD, token, value=word)]

    def words(self, token: Token) -> list[Node]:
        """A name such as VCdim, or prose with the formulas that stand in it."""
        closing = next((ahead for ahead in reversed(self.stream.waiting) if ahead.text == "}"), token)
        tokens = self.stream.argument(token)
        is_spaced = closing.spaced or any(part.spaced for part in tokens)
        is_name = token.text in v.NAMES
        text = joined([t._replace(text=" ") if t.text in v.THIN_SPACES else t for t in tokens])
        cut = next((k for k, t in enumerate(tokens) if t.text in SCRIPTS), 0)
        if is_name and _A_NAME.fullmatch(word := joined(tokens[:cut])):  # \mathrm{err_i} is \mathrm{err}_i
            return [*self.name(token, word), *self.of(tokens[cut:])]
        word = joined([t for t in tokens if not (is_name and t.text in v.THIN_SPACES)])
        word = word.replace(" ", "") if is_name and not any(t.text in ("~", "\\ ") for t in tokens) else word
        is_one_word = _A_NAME.fullmatch(word) if is_name else _A_WORD.fullmatch(word) and not is_spaced
        if is_one_word and not _LINKING_WORDS.match(text):
            return self.name(token, word)
        if is_name and not re.search("[A-Za-z]{2}", re.sub(r"\\[A-Za-z]+", "", word)):
            return self.of(tokens)
        pieces: list[list[Token]] = [[]]
        for part in tokens:
            pieces.append([]) if part.text in ("$", r"\(", r"\)") else pieces[-1].append(part)
        nodes = []
        for position, piece in enumerate(pieces):
            if position % 2:
                nodes += self.of(piece)
            elif prose := joined([t._replace(text=" ") if t.text in v.THIN_SPACES else t for t in piece]):
                nodes.append(Node(PROSE, token, value=" ".join(prose.split())))
        return nodes

    def environment(self, token: Token) -> list[Node]:
        name = token.text.partition("{")[2][:-1]
        if name not in v.LAYOUTS:
            inside, closing = self.sequence(token)
            return [Node(token.text, token, (inside,), closing)]
        if token.text.startswith(r"\begin"):
            if [self.peek(k).text for k in (0, 2)] == ["[", "]"] and self.peek(1).text in "tbc":
                self.stream.optional(token)
            if name == "array" and self.depth > 1 + self.unseen:
                raise Refused(token, r"cannot read an array in brackets; write \binom, or cases")
            if name in v.TAKES_COLUMNS:
                self.stream.argument(token)
        return []

    def decoration(self, token: Token) -> list[Node]:
        """Line breaks, wide spaces, and what is written over or under the mathematics."""
        text, stream = token.text, self.stream
        if text == ROW:
            stream.take("*")
            length = "".join(self.peek(k).text for k in range(min(14, len(stream.waiting))))
            if re.match(r"\[[-+]?[\d.]*(?:pt|e[mx]|[mc]m|in|\\[a-z]*(?:jot|skip|amount))\]", length):
                stream.optional(token)
        elif text in v.WIDE_SPACES or text == r"\hspace":
            if text == r"\hspace":
                stream.take("*")
                stream.argument(token)
            text = GAP
        elif text in (r"\intertext", r"\shortintertext"):
            stream.argument(token)
            text = ROW
        elif text == r"\eqno":
            stream.waiting.clear()
            return []
        elif text in v.REFERENCES:
            stream.optional(token)
            return [Node(PROSE, token, value=f"({joined(stream.argument(token))})")]
        elif text == r"\not" and self.peek().text in _NEGATED:
            text = _NEGATED[stream.argument(token)[0].text]
        elif text in (r"\xrightarrow", r"\xleftarrow"):
            stream.optional(token)
            stream.argument(token)
            text = r"\to"
        elif text in (r"\overset", r"\underset"):
            return self.stacked(token)
        elif text in (r"\underbrace", r"\overbrace", r"\underbracket"):
            inside = self.argument(token)
            while stream.take("_") or stream.take("^"):
                stream.argument(token)
            return [Node("{", token, (inside,), "}")] if any(node.text in ("+", "-") for node in inside) else inside
        return [Node(text, token)]

    def stacked(self, token: Token) -> list[Node]:
        mark, base = self.stream.argument(token), self.argument(token)
        if len(base) == 1 and base[0].text in (*v.RELATIONS, *v.ARROWS):
            return [marked(base[0], joined(mark))]
        return [*base, Node("_", token, (self.of(mark),))] if token.text == r"\underset" else [Node(token.text, token)]


def _closes(opening: str, closing: str) -> bool:
    if opening in "([":
        return closing in ")]"  # as in (0, 1]
    return closing == v.BRACKETS.get(opening, opening.replace("begin", "end", 1))
