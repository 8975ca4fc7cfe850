"""The commands and signs that the reader knows. Each meaning has one spelling, and ALIASES gives it for the others."""

from __future__ import annotations

import unicodedata


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


DISPLAYS = (
    *("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath", "dmath"),
    "IEEEeqnarray",
)
LAYOUTS = (*DISPLAYS, "split", "aligned", "alignedat", "gathered", "multlined", "array", "subequations")
TAKES_COLUMNS = ("alignat", "alignedat", "array", "IEEEeqnarray")

GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi rho"
    " varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi"
    " Omega varGamma varDelta varTheta varLambda varPi varSigma varPhi varPsi varOmega ell hbar imath jmath"
)
ACCENTS = _commands("bar hat tilde check breve dot ddot mathring underline vec")
FONTS = _commands("mathcal mathscr mathfrak mathbb mathbf")
WORDS = _commands("text textrm textit textbf textsf texttt textsc textup textnormal emph mbox hbox")
NAMES = _commands("mathrm operatorname mathsf mathit mathtt")
SWITCHES = {r"\rm": r"\mathrm", r"\cal": r"\mathcal", r"\bf": r"\mathbf", r"\sf": r"\mathsf", r"\it": r"\mathit"}

FUNCTIONS = {f"\\{name}": name for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh")}
FUNCTIONS |= {r"\lg": "log2", r"\arctan": "atan"}
RECIPROCALS = {r"\cot": "tan", r"\sec": "cos", r"\csc": "sin", r"\coth": "tanh"}
OTHER_FUNCTIONS = _commands("arcsin arccos det dim deg gcd ker")
FOLDS = {r"\sum": "Sum", r"\prod": "Product", r"\max": "Max"}
BIG_OPERATORS = _commands("sum prod max min sup inf lim limsup liminf int iint oint")

ORDER = {"<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", "=": "==", r"\ne": "!="}
ORDER |= {r"\nless": ">=", r"\ngtr": "<=", r"\nleq": ">", r"\ngeq": "<"}
INEXACT = _commands("lesssim gtrsim approx sim simeq asymp ll gg propto cong lessapprox gtrapprox to")
DEFINES = ":="
OTHER_RELATIONS = _commands("notin subset subseteq supset supseteq mapsto equiv prec preceq succ succeq gets perp")
RELATIONS = frozenset((*ORDER, *INEXACT, *OTHER_RELATIONS, DEFINES, "=:", r"\in"))
ARROWS = _commands("implies iff impliedby")
TIMES = (r"\cdot", r"\times")
OPERATORS = frozenset(("+", "-", "/", r"\pm", r"\mp", *TIMES))

BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", "{": "}"}
BRACKETS |= {rf"\l{name}": rf"\r{name}" for name in ("angle", "floor", "ceil", "vert", "Vert")}
SIZES = _commands("left right middle mleft mright") | {
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
}
THIN_SPACES = _commands(", ; : > thinspace medspace thickspace enspace") | {"\\ ", "~", "\\\t"}
WIDE_SPACES = _commands("quad qquad hfill")
UNSEEN = _commands(
    "! displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere qed relax xspace"
    " allowbreak nobreak mathstrut strut protect negthinspace negmedspace small footnotesize normalsize"
    " mathop mathrel mathbin mathord mathopen mathclose mathinner boxed mathclap mathllap mathrlap lefteqn"
    " shoveleft shoveright square blacksquare Box hline IEEEnonumber IEEEyesnumber"
)
UNSEEN_WITH_OPTION = _commands("smash displaybreak MoveEqLeft")
UNSEEN_WITH_ARGUMENT = _commands("phantom vphantom hphantom color textcolor vspace mspace footnote noalign label tag")
REFERENCES = _commands("ref eqref cref Cref autoref cite citep citet")

_SPELLINGS = {
    r"\le": r"\leq \leqslant \leqq ≤ ⩽ ≦",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾ ≧",
    r"\ne": r"\neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    "-": "− –",
    "*": r"\ast ∗",
    "'": r"\prime ′ ’",
    ":": r"\colon \vcentcolon",
    "/": r"\div ÷ \slash",
    "|": r"\vert",
    "[": r"\lbrack",
    "]": r"\rbrack",
    DEFINES: r"\coloneqq \coloneq \triangleq \doteq ≔ ≜",
    "=:": r"\eqqcolon",
    r"\|": r"\Vert ‖",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\cdot": r"· ⋅ \cdotp",
    r"\times": "×",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\binom": r"\dbinom \tbinom",
    r"\log": r"\ln",
    r"\bar": r"\overline \widebar",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\mathbf": r"\boldsymbol \bm \pmb",
    r"\mathbb": r"\mathbbm \mathds \Bbb",
    r"\dots": r"\ldots \cdots \dotsc \dotsb …",
    r"\top": r"\intercal",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒ ⟹",
    r"\impliedby": r"\Leftarrow \Longleftarrow",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺",
    r"\to": r"\rightarrow \longrightarrow →",
    r"\overset": r"\stackrel",
    "\\\\": r"\cr \newline",
    r"\in": "∈",
    r"\infty": "∞",
    r"\approx": "≈",
    r"\lesssim": "≲",
    r"\forall": "∀",
    r"\sum": "∑",
    r"\prod": "∏",
    r"\lfloor": "⌊",
    r"\rfloor": "⌋",
    r"\lceil": "⌈",
    r"\rceil": "⌉",
    r"\langle": "⟨",
    r"\rangle": "⟩",
    r"\varepsilon": "ε",
    r"\epsilon": "ϵ",
    r"\varphi": "φ",
    r"\phi": "ϕ",
    r"\lambda": "λ",
    r"\Lambda": "Λ",
    r"\mu": "µ",
    r"\ell": "ℓ",
    r"\land": r"\wedge",
    r"\lor": r"\vee",
    r"\neg": r"\lnot",
}


def _greek_letters() -> dict[str, str]:
    names = {letter: unicodedata.name(letter, "?").split()[-1] for letter in map(chr, range(0x391, 0x3CA))}
    letters = {letter: f"\\{name.title() if letter.isupper() else name.lower()}" for letter, name in names.items()}
    return {letter: command for letter, command in letters.items() if command in GREEK}


ALIASES = _greek_letters() | {other: usual for usual, others in _SPELLINGS.items() for other in others.split()}
ARITY = {**dict.fromkeys((*ACCENTS, *FONTS, r"\substack"), 1), r"\frac": 2, r"\binom": 2}
_KNOWN = frozenset(
    (*GREEK, *ARITY, *WORDS, *NAMES, *FUNCTIONS, *BIG_OPERATORS, *RELATIONS, *ALIASES, *SIZES, r"\sqrt", r"\Pr")
)


def is_known(command: str) -> bool:
    return command in _KNOWN
