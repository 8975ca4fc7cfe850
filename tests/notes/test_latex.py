import shutil
import subprocess

import pytest

from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.signature import Signature
from symlearn.notes.latex import latex
from symlearn.notes.latex_names import escape, name_latex

SYMBOLS = Signature({"sigma": "real -> real", "VCdim": "object -> real"})
TERMS = {
    "(e*m*k/w)**w": r"\left( \frac{e m k}{w} \right)^{w}",
    "1 + (i - 1)*d": "1 + (i - 1) d",
    "sqrt(log(1/delta)/(2*m))": r"\sqrt{\frac{\log\left( \frac{1}{\delta} \right)}{2 m}}",
    "log2(2*r*log2(r))": r"\log_2(2 r \log_2(r))",
    "log(m)**2": r"(\log(m))^{2}",
    "exp(-x**2/2)": "e^{-x^{2}/2}",
    "x**(1/(2*n))": "x^{1/(2 n)}",
    "(x**2)**3 + (-1)**n - (a - b)": "(x^{2})^{3} + (-1)^{n} - (a - b)",
    "2*3**n + 2*(1/2) + x*-1": r"2 \cdot 3^{n} + 2 \cdot \frac{1}{2} + x (-1)",
    "0.25 + 3e-40": r"0.25 + 3 \cdot 10^{-40}",
    "(n + 1)! + abs(x) + floor(x/2)": r"(n + 1)! + \lvert x \rvert + \left\lfloor \frac{x}{2} \right\rfloor",
    "Sum(binomial(m, i), (i, 0, d))*x": r"\left( \sum_{i=0}^{d} \binom{m}{i} \right) x",
    "2*Product(k + 1, (k, 1, n))": r"2 \prod_{k=1}^{n} (k + 1)",
    "max(a, b, 0) + Max(i, (i, 1, n))": r"\max(a, b, 0) + \max_{1 \le i \le n} i",
    "If(x > 0, x, 0)": r"\begin{cases} x & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}",
    "sigma'(z)*VCdim(F)": r"\sigma'(z) \, \mathrm{VCdim}(F)",
    "Derivative(x**2, x, at=1)": r"\left. \frac{\partial}{\partial x} x^{2} \right|_{x = 1}",
    "e*`e`": r"e \mathsf{e}",
}
FORMULAS = {
    "0 < t <= w": r"0 < t \le w",
    "a < b and b > c": r"a < b \text{ and } b > c",
    "(a < 0 or b < 0) and not c != 0": r"(a < 0 \text{ or } b < 0) \text{ and } \neg (c \ne 0)",
    "ForAll(n, Int(n) -> n**2 >= n)": r"\forall n \colon n \in \mathbb{Z} \implies n^{2} \ge n",
}
NAMES = {
    "δ": r"\delta",
    "eps": r"\varepsilon",
    "x12": "x_{12}",
    "x₁": "x_{1}",
    "W_i_j": "W_{i,j}",
    "lambda_max": r"\lambda_{\mathrm{max}}",
    "Lbar": r"\bar{L}",
    "θ̂": r"\hat{\theta}",
    "a%b": r"\text{a\%b}",
    "_x": r"\text{\_x}",
    r"\input{x}": r"\text{\textbackslash{}input\{x\}}",
    "数": r"\text{[U+6570]}",
}
ODD_TEXT = "50% of A&B #1 $x_i^2$ ~ <a|b> \\end{document} Müller’s `δ ≤ 1` – 数\n\n"


@pytest.mark.parametrize("text", [*TERMS, *FORMULAS])
def test_a_formula_is_written_in_the_authors_order(text):
    assert latex((parse_term if text in TERMS else parse_formula)(text, SYMBOLS)) == (TERMS | FORMULAS)[text]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_typeset_or_stays_text(name):
    assert name_latex(name) == NAMES[name]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_all_of_it_compiles(tmp_path):
    body = "\n".join(rf"\[ {formula} \]" for formula in (TERMS | FORMULAS | NAMES).values()) + escape(ODD_TEXT)
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}"
    (tmp_path / "a.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}", encoding="ascii")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a"], cwd=tmp_path, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stdout.decode()
