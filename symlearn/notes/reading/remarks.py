"""Tell what the words in a display do: give a reason, state a condition, or join two statements."""

from __future__ import annotations

import re
from enum import Enum, auto

from . import vocabulary as v
from .names import is_one_name
from .nodes import NUMBER, PROSE, WORD, Node, Nodes, spelling, split


class Role(Enum):
    REASON = auto()  # by Jensen
    CONDITION = auto()  # for all
    VAGUE_CONDITION = auto()  # for large, for some
    AND = auto()
    THEN = auto()
    NEGATION = auto()  # or, unless
    ASIDE = auto()  # (Sauer), a.s.
    OTHER = auto()


_REASON = re.compile(r"(since|because|by|as|using|from|see|via|recall|due|cf|thanks)\b(?! long as| soon as)")
_CONDITION = re.compile(
    r"(and |but )?(if|for|where|when|whenever|provided|with|assuming|given|such|s t|as long|as soon|w p|on)\b"
)
_PLAIN_CONDITION = re.compile(
    r"(and |but )?(if|for( all| any| every| each)?( real)?|where|when|whenever|(provided|assuming|given)( that)?|with"
    r"|such that|s t|as (long|soon) as)"
)
_NEGATION = re.compile(r"(but |and |is |which )?(or|unless|not|never|fails?|false|otherwise|iff|only|except|implies)\b")
_EXCLUDES = re.compile(r"\b(no|not|never|neither|except|outside|unless|all but|false)\b")
_RESTRICTS = re.compile(
    r"\b(if|when|whenever|provided|assum(e|es|ing)|suppose|subject to|eventually|enough|sufficiently|valid|holds"
    r"|for (large|small|some)|w ?h ?p|high probability|a e|almost (everywhere|all))\b"
)
_THEN = re.compile(r"(and )?(then|so|hence|thus|therefore|whence|i e|that is|we have|we get|while|but)")
FOR_ALL = re.compile(r"[, ]*for (all|every|each) *")
_ASIDE = re.compile(r"a s|a e|w h p|almost surely|almost everywhere|")
_TAG = re.compile(r"[A-Z]?\.?[\d.]+[a-z']?|[ivx]+|[a-h]|(\*|\\star|\\dagger)+")


def _plain(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.lower()))


def may_restrict(words: str) -> bool:
    """Whether a remark may say that its formula holds only sometimes."""
    return role(words) in (Role.ASIDE, Role.OTHER) and bool(
        _RESTRICTS.search(_plain(words)) or re.search("[<>]", words)
    )


def is_existential(words: str) -> bool:
    return bool(re.search(r"\b(some|exists?|at least one|suitable)\b", words))


def role(words: str) -> Role:
    plain = _plain(words)
    if _REASON.match(plain):
        return Role.REASON
    if "only if" in plain or _NEGATION.match(plain) and not words.startswith(("(", "[")):
        return Role.NEGATION
    if _CONDITION.match(plain):
        if _EXCLUDES.search(plain):
            return Role.NEGATION
        return Role.CONDITION if _PLAIN_CONDITION.fullmatch(plain) else Role.VAGUE_CONDITION
    if plain == "and":
        return Role.AND
    if _THEN.fullmatch(plain):
        return Role.THEN
    return Role.ASIDE if _ASIDE.fullmatch(plain) or words.startswith(("(", "[")) else Role.OTHER


def words_of(node: Node) -> str | None:
    if node.text == PROSE:
        return node.value
    return {r"\forall": "for all", r"\exists": "for some", r"\because": "because", r"\therefore": "so"}.get(node.text)


def is_for_all(node: Node) -> bool:
    return bool(FOR_ALL.fullmatch(words_of(node) or ""))


def is_tag(nodes: Nodes) -> bool:
    """(4.2), (*) or (Sauer), or a bare word."""
    if len(nodes) == 1 and nodes[0].text in ("(", "["):
        return bool(_TAG.fullmatch(spelling(nodes[0].inside))) or is_tag(nodes[0].inside)
    return bool(nodes) and nodes[0].text == WORD and nodes[0].at.text != r"\operatorname" and _has_no_sign(nodes)


def _has_no_sign(nodes: Nodes) -> bool:
    return not any(node.text in v.RELATIONS for node in nodes)


def is_bound(nodes: Nodes) -> bool:
    """A relation as plain as x > 0, n >= d or t in [0, 1]."""
    sides = split(nodes, *v.RELATIONS)
    signs = {node.text for node in nodes if node.text in v.RELATIONS}
    if signs == {r"\in"}:
        sides = sides[:1]
    return bool(signs) and "=" not in signs and all(map(_is_atom, sides))


def _is_atom(nodes: Nodes) -> bool:
    nodes = nodes[1:] if spelling(nodes[:1]) == "-" else nodes
    if len(nodes) == 1 and (nodes[0].text in (NUMBER, r"\infty") or re.fullmatch(r"\\frac[{}\d]+", spelling(nodes))):
        return True
    return bool(re.fullmatch(r"\d+/\d+", spelling(nodes))) or is_names(nodes)


def is_names(nodes: Nodes) -> bool:
    return all(map(is_one_name, split(nodes, ",")))
