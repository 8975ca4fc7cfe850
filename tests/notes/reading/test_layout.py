import pytest

from tests.notes.reading.helpers import checked, entries, readings

CHAIN = ["a <= b", "b == c + d"]


def align(body):
    return rf"\begin{{align}} {body} \end{{align}}"


@pytest.mark.parametrize(
    "display",
    [
        r"\[ a \le b = c + d. \]",
        r"$$a\leqslant b=c+d,$$",
        r"\begin{displaymath} a \le b = c + d \end{displaymath}",
        r"\begin{equation*} \begin{split} a &\le b \\ &= c + d \end{split} \end{equation*}",
        r"\[ \begin{aligned}[t] a &\le b \\[2mm] &= c \\ &\quad + d \,. \end{aligned} \]",
        r"\begin{multline} a \le b \\ = c + \\ + d \end{multline}",
        r"\begin{gather} a \le b, \\ b = c + d \end{gather}",
        r"\begin{eqnarray} a & \le & b \nonumber \\ & = & c + d \label{x} \end{eqnarray}",
        r"\begin{eqnarray*} \lefteqn{a} \\ & \le & b \\ & = & c \\ & & {} + d \end{eqnarray*}",
        r"\begin{alignat}{2} a &\le b &\quad& \text{by Jensen} \\ &= c &&+ d \end{alignat}",
        r"\begin{IEEEeqnarray}{rCl} a & \le & b \\ & = & c + d \end{IEEEeqnarray}",
        r"\[ \begin{array}{rcl} a & \le & b \\ & = & c + d \end{array} \]",
        r"\[ \boxed{\begin{array}{rcl} a & \le & b \\ & = & c + d \end{array}} \]",
        r"\[ a \le b \quad \text{and} \quad b = c + d \]",
        r"\[ a \le b = c + d \qquad (1 + x \le e^x) \]",
        r"\[ a \le b = c + d \qquad \text{Markov or Chebyshev} \]",
        r"\[ a \le b = c + d \eqno(3) \]",
        r"\[ a \le b = c + d \quad (4.2) \]",
        r"\[ a \le b = c + d \text{.} \qedhere \]",
        r"\[ a \le b = c + d \text{ a.s.} \]",
        r"\[ a \le b = c + d \ (\text{by Jensen}) \]",
        r"\[ \text{Hence } a \le b = c + d \]",
        align(r"a \overset{(i)}{\le} b \stackrel{\text{Jensen}}{=} c + d \tag{$*$}"),
        align(r"a \underset{x>0}{\leq} b \mathrel{\mathop{=}\limits^{(2)}} c + d"),
        align(r"a &\le b && \text{(since $x \ge 1$)} \\ &= c + d && \text{Lemma~\ref{l}} \\"),
        align(r"a &\le b && (\text{Sauer}) \\ &= c + d & \eqref{e}"),
        align(r"a &\le b \qquad \text{by } x \ge 1 \text{ and } y > 0 \\ &= c + d \quad \text{Jensen}"),
        align(r"a &\le b \\ (\text{by definition of } R) &= c + d"),
        align(r"a &\le b \\ \text{by } R &= c + d"),
        align(r"a &\le b \\ (\text{Sauer}) &= c + d"),
        align(r"a &\le b && (x > 0) \\ \intertext{and so, as $x < 1$,} &= c + d"),
        align(r"& a \\ &\qquad \le b = \\ &\qquad c + d"),
        align(r"a \le{}& b \\ ={}& c + d"),
        align(r"a &\le b & b &= c + d"),
    ],
)
def test_each_relation_of_a_chain_is_one_step(tmp_path, display):
    assert readings(tmp_path, checked(display)) == CHAIN


@pytest.mark.parametrize(
    ("body", "meant"),
    [
        (r"a &\le \left( b \right. \\ &\quad \left. + c \right)^2", ["a <= (b + c)**2"]),
        (r"a &\le b \\ &\quad \times c", ["a <= b*c"]),
        (r"a &\le b \\ &\quad - c \le d", ["a <= b - c", "b - c <= d"]),
        (r"a &\le b \\ -c &\le d", ["a <= b", "-c <= d"]),
        (r"a &\le b & -c &\le d", ["a <= b", "-c <= d"]),
        (r"x^2 \ge x \quad \text{for all } x \ge 1", ["x**2 >= x given x >= 1"]),
        (r"x^2 \ge x \quad \text{(if $x \ge 1$)}", ["x**2 >= x given x >= 1"]),
        (r"x^2 \ge x, \qquad x \ge 1.", ["x**2 >= x given x >= 1"]),
        (r"x^2 \ge x \qquad (x \ge 1)", ["x**2 >= x given x >= 1"]),
        (r"xy \ge 0, \quad x, y \ge 1", ["x*y >= 0 given x >= 1, y >= 1"]),
        (r"xy \ge 0 \text{ if } x > 0 \text{ and } y > 0", ["x*y >= 0 given x > 0, y > 0"]),
        (r"\forall x, y > 0, \quad xy > 0", ["x*y > 0 given x > 0, y > 0"]),
        (r"\forall x \in \mathbb R: x^2 \ge 0", ["x**2 >= 0"]),
        (r"x^2 \ge 0 \quad \forall x", ["x**2 >= 0"]),
        (r"\text{if } x > 1 \text{ then } x^2 > x", ["x**2 > x given x > 1"]),
        (r"a &\le x^2 \\ &\le b \\ &\text{for } x > 0", ["a <= x**2 given x > 0", "x**2 <= b given x > 0"]),
        (
            r"2x > 0 \text{ if } x > 0 \text{ and } 2y < 0 \text{ if } y < 0",
            ["2*x > 0 given x > 0", "2*y < 0 given y < 0"],
        ),
        (r"2^n \ge n^9 \quad \text{for large } n", ["2**n >= n**9 with doubts"]),
        (r"x \le 1 \quad \text{for all } x \in S", ["x <= 1 with doubts"]),
        (r"x \le 1 \quad \text{with probability } 1 - \delta", ["x <= 1 with doubts"]),
        (r"x > 1 \implies x^2 > 1", ["x**2 > 1 given x > 1"]),
        (r"x > 1, \; y > 1 \quad \Rightarrow \quad xy > 1", ["x*y > 1 given x > 1, y > 1"]),
        (r"2x &> 2 \\ \iff x &> 1", ["(2*x > 2 -> x > 1) and (x > 1 -> 2*x > 2)"]),
        (r"\implies x^2 \ge 0", ["x**2 >= 0 with doubts"]),
        (r"x \le 1 \text{ with probability } \ge 1 - \delta", ["x <= 1 with doubts"]),
        (r"x^2 \ge x \quad \text{whenever}\; x \ge 1", ["x**2 >= x given x >= 1"]),
        (r"x^2 \ge x \quad \mathrm{for all}\; x \ge 1", ["x**2 >= x given x >= 1"]),
        (r"x^2 \ge x \quad \text{(holds if x is large)}", ["x**2 >= x with doubts"]),
        (r"x^2 \ge x \quad \text{eventually}", ["x**2 >= x with doubts"]),
        (r"x \le 1 \quad \text{w.h.p.}", ["x <= 1 with doubts"]),
        (r"1/n \le 1 \quad \text{as } n \to \infty", ["1/n <= 1 with doubts"]),
        (r"y > 0 \quad \text{for some } x \in (0, y)", ["y > 0 with doubts"]),
        (r"a \le \left( b + \right. \\ \left. c \right)", ["a <= b + c"]),
        (r"a &\le b \\ &\mathrm{OPT} \\ &\le c", ["a <= b", "OPT <= c"]),
        (r"a \mathrel{\mathop:}= b", ["skipped: it is a definition"]),
        (r"a =_{\mathrm{def}} b", ["skipped: it is a definition"]),
        (r"X \stackrel{d}{=} -X", [r"skipped: \sim states no exact relation"]),
        (r"X \le_{\mathrm{st}} Y", [r"skipped: \sim states no exact relation"]),
        (r"x > 1 \implies x > 0, \; x > -1", ["x > 0 and x > -1 given x > 1"]),
        (r"x^2 \in [0, \infty)", ["0 <= x**2"]),
        (r"a \lesssim b \le c", [r"skipped: \lesssim states no exact relation", "b <= c"]),
        (
            r"a \le b = 1 + \tilde{\mathcal O}(n)",
            ["a <= b", r"skipped: \tilde{\mathcal{O}}(...) states no exact relation"],
        ),
        (r"a := b < \infty", ["skipped: it is a definition", "skipped: it says only that a value is finite"]),
        (r"a \stackrel{\mathrm{def}}{=} b", ["skipped: it is a definition"]),
    ],
)
def test_rows_conditions_and_arrows(tmp_path, body, meant):
    assert readings(tmp_path, checked(align(body))) == meant


@pytest.mark.parametrize(
    "body",
    [
        r"a + b",
        r"\le b",
        r"a \le",
        r"a \le b \quad c",
        r"a \le 1,5",
        r"a &\le b \\ &\quad (c + d)",
        r"a &\le b \\ & c",
        r"& a \le b \\ & -c \le d",
        r"a &= b & c &= d \\ &= x & &= y",
        r"a \le b \text{ or } b \le a",
        r"a \le b + \text{lower order terms}",
        r"a \le 2\,\text{training error}",
        r"a &\le b \\ \text{test error} &\le c",
        r"A \subseteq B",
        r"x \le 1,5 \le y",
        r"x \le 2.y \le 3",
        r"0 \le x^2, y^2 \le 1",
        r"a &\le b - \\ &\quad - c",
        r"a \le \left( b \right. \\ \left. c \right)",
        r"|x| &= x && \text{if } x \ge 0 \\ &= -x && \text{if } x \le 0",
        r"x^2 < x \text{ for all except } x \in (0, 1)",
        r"x^2 \ge 0 \text{ for no } x",
        r"x^2 < x \quad \text{unless} \quad x \in (0, 1)",
        r"x > y \implies xz > yz, \quad z > 0",
        r"x > 1 \implies x > 0, \quad y > 1 \implies xy > 0",
    ],
)
def test_a_doubtful_layout_is_refused(tmp_path, body):
    assert any(reading.startswith("error") for reading in readings(tmp_path, checked(align(body))))


def test_a_step_has_the_line_of_its_sign_and_one_bad_side_costs_only_its_own_steps(tmp_path):
    steps = entries(tmp_path, checked("\\[ a\n \\le b < c\n + 1 = \n a/bc \\]"))
    assert [step.id for step in steps] == ["n.tex:3", "n.tex:3.2", "n.tex:4"]
    assert [step.problem[:15] for step in steps] == ["", "", "at line 5, a/bc"]
