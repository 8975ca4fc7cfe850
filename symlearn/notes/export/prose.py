"""An author's sentences. What is plainly a formula in them is typeset sign by sign, and all else stays text."""

from __future__ import annotations

import re
from contextlib import suppress

from ...kernel.errors import SymlearnError
from ...kernel.parser import parse_formula, parse_term
from ...kernel.signature import Signature
from ..latex import FUNCTIONS
from ..latex_names import name_latex
from .formulas import Handwriting
from .markup import Markup

_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+(?:\.[0-9]+)?|<=|>=|!=|==|->|\*\*|\.\.\.|.")
_SIGNS = {"<=": r"\le ", ">=": r"\ge ", "!=": r"\ne ", "==": "=", "->": r"\to ", "*": r"\,", "...": r"\dots "}
_SIGNS |= {"{": r"\{", "}": r"\}"}
_OPERATORS = ("=", "==", "<", "<=", ">", ">=", "!=", "+", "-", "/", "->")
_NAMES = {**FUNCTIONS, **{name: rf"\{name}" for name in ("ln", "sup", "inf", "det")}}
_NAMES |= {
    name: rf"\operatorname{{{name}}}" for name in ("sgn", "relu", "sqrt", "floor", "ceiling", "abs", "Var", "diag")
}
_ARTICLES = ("a", "A", "I")
_LABELLED = ("Appendix", "Part", "Chapter", "Section", "Theorem", "Lemma", "Table", "Figure")  # as by a capital
_PARTNERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩"}
_INNER_PRODUCT = re.compile(r"<(\w{1,5}, ?\w{1,5})>")
_BRACKETED = re.compile(r"[(\[].*[)\]]|\{.*\}|⟨.*⟩|\|.*\|")
_STAYS_TEXT = re.compile(r"[%_&\\$#]")  # a title with one of these is left alone
_MAX_RUN = 40  # words of one formula


class Prose:
    def __init__(self, markup: Markup, printer: Handwriting, sorts: dict[str, str]) -> None:
        self.markup, self.printer, self.sorts = markup, printer, sorts

    def title(self, text: str) -> str:
        return self.markup.text(" ".join(text.split())) if _STAYS_TEXT.search(text) else self.sentences(text, True)

    def sentences(self, text: str, is_title: bool = False) -> str:
        words, pieces, plain, place = _INNER_PRODUCT.sub(r"⟨\1⟩", text).split(), [], "", 0
        while place < len(words):
            end, opening, formula, closing = self._formula_at(words, place)
            is_label = formula.isalpha() and formula.isupper() and place > 0 and words[place - 1] in _LABELLED
            id = words[place].rstrip(".,;:)")
            if "-" in id and id in self.markup.targets and not is_title:
                pieces += [self._text(plain), self.markup.reference(self.markup.targets[id])]
                plain, end = words[place][len(id) :] + " ", place + 1
            elif formula and not is_label:
                pieces += [self._text(plain + opening), self.markup.math(self._typeset(formula))]
                plain = closing + " "
            else:
                plain += " ".join(words[place:end]) + " "
            place = end
        return "".join([*pieces, self._text(plain.rstrip())])

    def _text(self, text: str) -> str:
        """With *a title* in italics."""
        parts = re.split(r"(?<![\w*])\*([A-Za-z][^*]*[\w)])\*(?![\w*])", text)
        shown = map(self.markup.text, parts)
        return "".join(self.markup.emphasised(part) if place % 2 else part for place, part in enumerate(shown))

    def _formula_at(self, words: list[str], start: int) -> tuple[int, str, str, str]:
        """The longest formula that starts at this word: where it ends, and the punctuation on either side of it."""
        stop = start
        while stop < min(len(words), start + _MAX_RUN) and self._may_be_math(words[stop]):
            stop += 1
        for end in range(stop, start, -1):
            run = " ".join(words[start:end])
            formula = run.rstrip(".,;:?")
            for candidate, opening in ((formula, ""), (formula.removesuffix(")"), ""), (formula[1:], formula[:1])):
                is_name = candidate == "A" and start > 0 and words[start - 1][-1] not in ".:?!"
                if opening in ("", "(") and (is_name or self._is_formula(candidate)):
                    return end, opening, candidate, run[len(opening + candidate) :]
        return start + 1, "", "", ""

    def _is_name(self, token: str) -> bool:
        is_accented = re.fullmatch("[A-Z](?:bar|hat|tilde)", token) and token not in ("That", "What", "Chat")
        return len(token) == 1 or token in _NAMES or bool(is_accented or re.fullmatch(r"\\\w+", name_latex(token)))

    def _may_be_math(self, word: str) -> bool:
        if not re.sub("[⟨⟩]", "", word).isascii() or re.search(r"""[\\%&$#@~`"]|[A-Za-z][.'][A-Za-z]|__|^[_^]""", word):
            return False
        word = re.sub(r"_[i-n]{2,3}\b", "_i", word)  # several indices
        for declared in self.sorts:
            word = re.sub(rf"\b{re.escape(declared)}\(", "f(", word)
        return all(self._is_name(name) for name in re.findall("[A-Za-z]+", word))

    def _is_formula(self, text: str) -> bool:
        words = text.split()
        if not words or words[0] in _OPERATORS or words[-1] in _OPERATORS or text[-1] in "_^*-" or text[0] == "*":
            return False
        if not _is_closed(text) or text in _NAMES or text in _ARTICLES or re.fullmatch(r"\(\w\)|\w-\w+|\w'", text):
            return False
        # Two names side by side are a product only within a relation; "of a n" is not.
        has_relation = any(word in _OPERATORS for word in words)
        outer = _BRACKETED.sub("@", text).split()
        if len(outer) > 1 and (
            not has_relation or any(a in _ARTICLES and b not in _OPERATORS for a, b in (outer[:2], outer[:-3:-1]))
        ):
            return False
        return bool(re.search(r"[A-Za-z^=<>\[\]{]", text))

    def _typeset(self, text: str) -> str:
        if any(f"{name}(" in text for name in (*self.sorts, "sqrt", "floor", "ceiling", "abs", "binomial")):
            for parse in (parse_term, parse_formula):
                with suppress(SymlearnError):
                    return self.printer.inline(parse(text, Signature(self.sorts)))
        return self._sign_by_sign(_TOKEN.findall(text))

    def _sign_by_sign(self, tokens: list[str]) -> str:
        written, last_script = "", ""
        while tokens:
            token = tokens.pop(0).replace("**", "^")
            if token in ("^", "_") and tokens:
                is_label = tokens[:3:2] == ["(", ")"]  # the brackets of w^(l) group nothing, so they are meant
                script = self._sign_by_sign(_operand(tokens))
                script = f"({script})" if is_label else script
                written += f"{'{}' * (token in last_script)}{token}{{{script.strip()}}}"
                last_script += token
                continue
            last_script = "^" * (token == "'")
            if re.fullmatch("[i-n]{2,3}", token) and token not in _NAMES:
                written += token
            elif token == "*" and "".join(tokens).lstrip()[:1].isdigit():  # 2*3 is not 23
                written += r"\cdot "
            elif token == "sqrt" and tokens[:1] == ["("]:
                written += rf"\sqrt{{{self._sign_by_sign(_operand(tokens))}}}"
            elif token.isalpha():
                is_applied = tokens[:1] == ["("]
                name = _NAMES.get(token) or (name_latex(token) if is_applied else self.printer.name(token))
                name = {"e": "e", "pi": r"\pi"}.get(token, name)
                written += f"{{{name}}}" if re.search("[_^]", name) else name + " " * (len(name) > 1)
            else:
                written += {**_SIGNS, "⟨": r"\langle ", "⟩": r"\rangle ", "^": "", "_": ""}.get(token, token)
        return " ".join(written.split())


def _is_closed(text: str) -> bool:
    """Whether its brackets match, as those of (0, 1] do, and no clause ends outside them."""
    wanted = []
    for place, character in enumerate(text):
        if character in _PARTNERS:
            wanted.append(")]" if character in "([" else _PARTNERS[character])
        elif character in _PARTNERS.values() and (not wanted or character not in wanted.pop()):
            return False
        if not wanted and character in ".,;:?" and text[place + 1 : place + 2] == " ":
            return False
    return not wanted


def _operand(tokens: list[str]) -> list[str]:
    """Take a script's tokens from the front, without its brackets."""
    first = tokens.pop(0)
    if first not in "({":
        return [first, tokens.pop(0)] if first == "-" and tokens else [first]
    inside, depth = [], 1
    while tokens and (depth := depth + (tokens[0] == first) - (tokens[0] == _PARTNERS[first])):
        inside.append(tokens.pop(0))
    del tokens[:1]
    return inside
