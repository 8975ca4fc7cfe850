import random
import re

import pytest

import symlearn as sl
from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.signature import Signature
from symlearn.notes.export.breaking import broken
from symlearn.notes.export.formulas import Handwriting
from symlearn.notes.export.found import found
from symlearn.notes.export.markup import PlainLatex
from symlearn.notes.export.pen import Pen
from symlearn.notes.export.prose import Prose
from symlearn.notes.export.tidying import folded, positive_by, tidied
from symlearn.notes.export.widths import width
from symlearn.notes.result_latex import result_latex
from symlearn.proof.report import claim_lines
from symlearn.search.outcome import Move
from tests.notes.export.tex import article, compiled, needs_tex

SORTS = {"Pi": "object, real -> real", "dist": "real, real -> real", "gap": "real, real -> real", "y": "real -> real"}
NOTATION = {"Pi": r"\Pi_{#1}(#2)", "dist": r"\lVert #1 - #2 \rVert", "gap": "#1 - #2", "F": r"\mathcal{F}", "s": "f^*"}
PRINTER = Handwriting(NOTATION, 300)
TERMS = {
    "log(n) + log2(r)*x + x*log(n)": r"\log n + \log_2(r) x + x \log n",
    "log(n)**2": r"(\log n)^{2}",
    "x**(log(n)/2)": r"x^{\log(n)/2}",
    "sqrt(log(1/delta)/(2*m))": r"\sqrt{\frac{\log(1/\delta)}{2 m}}",
    "exp((a/b)*c)": r"\exp\left( \frac{a}{b} c \right)",
    "x**(a/(b*c))": "x^{a/(b c)}",
    "Sum(If(y(i) > 0, 1, 0), (i, 1, n))/n": r"\frac{1}{n} \sum_{i=1}^{n} \mathbf{1}[y(i) > 0]",
    "(Sum(i, (i, 1, n))/n)*x": r"\left( \frac{1}{n} \sum_{i=1}^{n} i \right) x",
    "Expect(z**2, (z, P))*x": r"\mathbb{E}_{z \sim P}[z^{2}] x",
    "Pi(F, n + 1)**2": r"\Pi_{\mathcal{F}}(n + 1)^{2}",
    "dist(a, b + c)": r"\lVert a - (b + c) \rVert",
    "If(x > 0, x, 0)*z": r"\left. \begin{cases} x & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases} \right\} z",
    f"3.{'1' * 31}": "3." + r"1111111111\,\allowbreak " * 3 + "1",
    f"2{'1' * 30}": "2" + r"\,\allowbreak 1111111111" * 3,
    "t*(t**d*x)": r"t \cdot t^{d} x",
    "Product((1 + i)*x, (i, 1, n))": r"\prod_{i=1}^{n} ((1 + i) x)",
    "2*gap(a, b)": "2 (a - b)",
    "s**2 + half_space": r"(f^*)^{2} + \mathrm{half\_space}",
}
FORMULAS = {
    "ForAll(i, Int(i) and 1 <= i <= n -> y(i) > 0)": r"\forall\, i \in \{1, \dots, n\} \colon y(i) > 0",
    "ForAll(x, x > 0 and x < a -> x < 1)": r"\forall\, x > 0 \colon x < a \implies x < 1",
    "ForAll(x, ForAll(z, x <= z -> x < 1))": r"\forall\, x,\ \forall\, z \ge x \colon x < 1",
    "x > 0 -> (a > 0 -> a*x > 0)": r"x > 0 \implies (a > 0 \implies a x > 0)",
    "Exists(x, x > 0)": r"\exists\, x \colon x > 0",
    "Exists(f, Member(f, F))": r"\mathcal{F} \ne \emptyset",
}


@pytest.mark.parametrize("text", [*TERMS, *FORMULAS])
def test_a_formula_is_written_as_by_hand(text):
    term = (parse_term if text in TERMS else parse_formula)(text, Signature(SORTS))
    assert PRINTER.latex(term) == (TERMS | FORMULAS)[text]


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("x <= sqrt(2)*sqrt(a)/sqrt(n)", "n >= 1", "x <= sqrt(2*a/n)"),
        ("x <= sqrt(a)*sqrt(b)", "a > 0", "x <= sqrt(a*b)"),
        ("x <= sqrt(a)*sqrt(b)", "a >= 0", None),  # at a = 0, only one of the two forms needs b >= 0
        ("sqrt(2)*sqrt(a) == sqrt(2*a)", "a > 0", None),
    ],
)
def test_roots_are_joined_only_where_that_keeps_the_meaning(text, given, expected):
    assert tidied(parse_formula(text), positive_by([parse_formula(given)])) is parse_formula(expected or text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Take a_(k-1) + b_k, and sigma(x) in (0, 1].", r"Take $a_{k-1} + b_{k}$, and $\sigma (x)$ in $(0, 1]$."),
        ("So f = <v, a> (for n >= 1).", r"So $f = \langle v, a\rangle$ (for $n \ge 1$)."),
        ("So 2*3 < w^(l) + 2^(n+1).", r"So $2\cdot 3 < w^{(l)} + 2^{n+1}$."),
        ("Pi(F, n) is what I say that a class has, e.g. in (a).", None),
        ("Pay $5 & 10% of file_name, a 2-D thing.", r"Pay \$5 \& 10\% of file\_name, a 2-D thing."),
    ],
)
def test_formulas_in_prose(text, expected):
    expected = expected or text.replace("Pi(F, n)", r"$\Pi_{\mathcal{F}}(n)$")
    assert Prose(PlainLatex(), PRINTER, SORTS).sentences(text) == expected


@pytest.mark.parametrize("latex", ["\beta", "$x$", "x % y", "{x", "x}", "#3", "x\\", 3])
def test_latex_that_would_not_compile_is_refused_where_it_is_given(latex):
    with pytest.raises(sl.SymlearnError, match="LaTeX of f"):
        sl.function("f", "real, real -> real", latex=latex)


@pytest.mark.parametrize(
    ("goal", "given", "expected"),
    [
        ("x < 9", ["x < 1 or x > 9", "x < 5"], "Assume that ($x < 1$ or $x > 9$) and $x < 5$."),
        ("x1 < x_1 + 1", ["x1 < x_1"], r"Assume that $\texttt{x1} < \texttt{x\_1}$."),
        ("a < 1", ["a < 0", "ForAll(x, x > 0 -> Exists(z, z < a*x))"], r"\text{for all } x > 0, \ \text{there is } z"),
    ],
)
def test_a_sentence_has_one_reading(goal, given, expected):
    assert expected in result_latex(sl.prove(goal, given))


def test_a_case_with_no_step_is_said_first_and_the_other_goes_on():
    low, high = parse_formula("x < 0"), parse_formula("x >= 0")
    moves = [Move("Case {}.", (high,)), Move("Square.", depth=1), Move("Case {}.", (low,))]
    assert found(Pen(PlainLatex(), None, {}, {}), moves) == r"The case $x < 0$ is routine. Now let $x \ge 0$. Square."


def test_an_abbreviation_is_put_back_only_where_it_is_equal():
    total = sl.define("T(a)", "Sum(a*i + k, (i, 1, n))")
    text = "Sum(2*j + k, (j, 1, n)) <= Sum(j*j + k, (j, 1, n)) + Sum(2*j + m, (j, 1, n))"
    assert str(folded(parse_formula(text), [total])) == text.replace("Sum(2*j + k, (j, 1, n))", "T(2)")


@needs_tex
def test_any_prose_compiles(tmp_path):
    draw = random.Random(5)
    pieces = [
        *"xnA2^^__(()){}[]|'*<>=+-/,.!$%&#~\"  ",
        " ",
        " ",
        "sqrt",
        "Pi",
        "sigma",
        "log",
        "<=",
        "**",
        "s",
        "F",
        "δ",
        "\\",
    ]
    texts = ["".join(draw.choices(pieces, k=draw.randint(1, 7))) for _ in range(6000)] + ["http://" + "1" * 300]
    compiled(article(tmp_path, "\n\n".join(map(Prose(PlainLatex(), PRINTER, SORTS).sentences, texts))), passes=1)


def random_term(draw, size):
    if size < 2:
        return draw.choice(["x", "n", "delta", "W_i", "2", "17", "alpha_max"])
    left = draw.randint(1, size - 1)
    shape = draw.choice(
        ["({} + {})"] * 4 + ["({} - {})", "{}*{}", "{}*{}", "({})/({})", "log({})*{}", "sqrt({} + {})", "abs({} - {})"]
    )
    return shape.format(random_term(draw, left), random_term(draw, size - left))


def long_formulas():
    draw = random.Random(7)
    return [
        Handwriting({}, 260).latex(parse_formula(f"{random_term(draw, 45)} <= {random_term(draw, 15)}"))
        for _ in range(25)
    ]


def test_breaking_keeps_every_sign_and_each_line_is_balanced():
    def signs(latex):
        return re.sub(r"\\(?:left|right|bigg[lr]|times|cdot)\b|\s", "", latex)

    for latex in long_formulas():
        lines = broken(latex, 330)
        assert signs("".join(lines)) == signs(latex) and max(map(width, lines)) <= 340
        assert all(line.count(r"\left") == line.count(r"\right") for line in lines)


@needs_tex
def test_widths_are_near_those_of_tex(tmp_path):
    lines = [line for latex in long_formulas() for line in broken(latex, 330) if width(line) > 150]
    body = "\n".join(rf"\setbox0\hbox{{$\displaystyle {line}$}}\typeout{{width=\the\wd0}}" for line in lines)
    real = re.findall(r"width=([\d.]+)pt", compiled(article(tmp_path, body + "."), passes=1))
    assert all(0.88 < float(points) / width(line) < 1.1 for points, line in zip(real, lines, strict=True))


@needs_tex
def test_a_long_result_is_broken_into_lines_that_fit(tmp_path):
    total = " + ".join(f"(x_{i} - {i})**2" for i in range(30))
    results = [sl.prove(f"log(1 + {total}) >= 0"), sl.prove(f"{total} <= 1", [f"x_{i} >= 0" for i in range(30)])]
    results.append(sl.prove(f"x < {'1234567' * 30}", "x < 0"))
    compiled(article(tmp_path, "\n\n".join(map(result_latex, results))), passes=1)


def test_the_terminal_shortens_a_claim_that_would_fill_it():
    claim = sl.prove(" + ".join(["x**2"] * 400) + " >= 0", [f"x <= {bound}" for bound in range(1, 41)]).claim
    goal, *_ = lines = claim_lines(claim)
    assert goal.startswith("Claim: x**2 + x**2") and goal.endswith("... (2,802 characters in all)")
    assert "x <= 8" in " ".join(lines) and "and 32 more" in " ".join(lines) and len("".join(lines)) < 600
