"""Steps are decided by the real search."""

import pytest

from symlearn.notes.reading.report import Report
from symlearn.notes.reading.verdicts import decide
from tests.notes.reading.helpers import checked, entries


@pytest.fixture
def rows(tmp_path):
    def rows(*parts, everything=False, timeout=10):
        steps = entries(tmp_path, "".join(parts), everything=everything)
        return [{"id": step.id, **Report(step, decide(step, timeout)).fields()} for step in steps]

    return rows


def display(body, *directives):
    return checked(rf"\[ {body} \]", *directives)


def test_a_counterexample_is_in_the_authors_symbols_and_leaves_out_what_has_no_bearing(rows):
    [row] = rows(display(r"\hat\theta_n + R(f) > \varepsilon", "opaque $R(f)$", "assume $m > 0$", "integers $k$"))
    assert row["status"] == "refuted" and set(row["counterexample"]) == {r"\hat{\theta}_n", "R(f)", r"\varepsilon"}


@pytest.mark.parametrize(
    ("body", "directives", "status"),
    [
        (r"\Pr[A]^2 \le \Pr[A]", [], "proved"),
        (r"\log \mathbb E e^X \le \mathbb E e^X - 1", [], "proved"),
        (r"\mathbb E[X]^2 \le \mathbb E[X^2]", [], "unknown"),
        (r"\|x\| \le 1", [], "unknown"),
        (r"\|x\| \le 1", [r"opaque $\|x\|$"], "refuted"),
        (r"\|x\| \ge 0", [r"opaque $\|x\|$"], "proved"),
        (r"f(x) \le 1", ["function $f$"], "unknown"),
        (r"b \le a", [r"given $a = \mathbb E[X^2]$, $b = \mathbb E[X]^2$"], "unknown"),
        (r"b \le a", [r"given $a = \|x\|_1$, $b = \|x\|_2$"], "unknown"),
        (r"c \le 2", [r"given $c = \sum_{k=0}^\infty 2^{-k}$"], "unknown"),
        (r"t \ne 0", [r"given $\|t\| \ge 1$"], "unknown"),
        (r"B \le RB", [r"given $\|w\| \le B$, $\|x\| \le R$"], "refuted"),
        (r"y \le 1", [r"given $\mathbb E[X^2] \le a$"], "refuted"),
        (r"2^n \ge n^9 \quad \text{for large } n", [], "unknown"),
        (r"a := 2x^2 \ge x^2, \quad a \ge 0", [], "skipped proved"),
        (r"a := 2x^2 \quad \text{and so} \quad a \ge 0", [], "skipped proved"),
        (r"\pi \le 1", [r"let $\pi = 1/2$"], "proved"),
    ],
)
def test_only_a_true_counterexample_refutes(rows, body, directives, status):
    found = rows(display(body, *directives))
    assert [row["status"] for row in found] == status.split()
    assert all(("counterexample" in row) == (row["status"] == "refuted") for row in found)


@pytest.mark.parametrize(
    ("body", "directive", "status"),
    [
        (r"a_1 + a_2 \ge 0", r"given $a_i \ge 0$ for all $i$", "unknown"),
        (r"a_1 - a_2 \ge 0", r"given $a_i \ge 0$ for all $i$", "refuted"),
        (r"a_{n+1} \le 2", "let $a_n = 1/n$", "unknown"),
        ("a_{n+2} = 4a_n", "given $a_{n+1} = 2a_n$", "unknown"),
        ("a_{n+1} = 4a_n", "given $a_{n+1} = 2a_n$", "refuted"),
        ("a_i = a_j", "given $i = j$", "unknown"),
        ("a_{n+1} = a_{1+n}", "check", "unknown"),
        (r"x_i \le x_j", "given $x_i > 0$, $x_j > 0$", "refuted"),
        (r"L_S \le L_D", "given $L_S > 0$", "refuted"),
        (r"a_1 \le 1", r"assume $\max_i a_i \le 1$", "unknown"),
        (r"w_t \le 1", r"given $\|w_t\| \le 1$", "unknown"),
        ("y' = 2x", "let $y = x^2$", "unknown"),
        (r"e^{i\pi} = -1", "check", "unknown"),
        (r"\varepsilon > 0", r"given $\epsilon > 0$", "unknown"),
        (r"\log x \le x - 1", r"given $x \in \mathbb R^+$", "unknown"),
        (r"1/n \le 1", r"given $n \in \mathbb N$", "unknown"),
        (r"n^2 \le 2^n", r"given $n \in \mathbb N$", "refuted"),
        (r"\sqrt[3]{x}^3 = x", "check", "unknown"),
        (r"x^2 \ge x \quad \text{since } x \ge 1", "check", "unknown"),
        (r"x^2 \le x \quad \text{since } x \ge 1", "check", "refuted"),
        (r"\text{if } x > 1 \text{ then } x^2 > 1 \text{ and } x^3 > 1", "check", "unknown"),
    ],
)
def test_a_point_refutes_only_if_it_fits_what_the_author_may_mean(rows, body, directive, status):
    row = rows(display(body, directive))[-1]
    assert row["status"] == status and (status == "refuted" or "no counterexample" in row["reason"])


def test_real_numbers_stand_for_vectors_only_in_a_linear_step(rows):
    given = r"given $v = w - \eta g$, $\langle w, g \rangle \ge 0$"
    linear, product = rows(display(r"w - v = \eta g", given), display(r"(wg)^2 = w^2 g^2", given))
    assert (linear["status"], product["status"]) == ("proved", "error")
    assert rows(display(r"AB = BA \quad \forall A, B \in \mathbb R^{n \times n}"))[0]["status"] == "error"
    assert rows(display("AB = BA"))[0]["notes"] == ["A and B are read as real numbers, which commute."]


def test_the_report_names_each_unknown_and_says_what_to_do(rows):
    [row] = rows(display(r"\mathbb P(A) \le \frac12"))
    assert row["notes"] == [r"`\mathbb{P}(A)` is treated as one real unknown, which is at least 0 and at most 1."]
    assert all(f"'{word}'" in row["reason"] for word in ("by", "using", "given", "opaque"))


@pytest.mark.parametrize(
    ("body", "given", "holds"),
    [
        (r"\sum_{i=1}^n (a_i + 2b_i) = \sum_{j=1}^n a_j + 2\sum_{i=1}^n b_i", "$n > 0$", True),
        (r"\sum_{i=1}^n a_i \ge 0", r"$a_i \ge 0$ for all $i$", True),
        (r"\sum_{i=1}^n \|x_i\| \le \sum_{i=1}^n R", r"$\|x_i\| \le R$", True),
        (r"\sum_{i=1}^2 a_i = a_1 + a_2", "$n > 0$", True),
        (r"\sum_{i=1}^2 a_i = 2a_i", "$n > 0$", False),
        (r"\sum_{i=1}^2 \mathbb E[X_i] = 2 \mathbb E[X_i]", "$n > 0$", False),
        (r"\sum_{i=1}^2 a_i \ge 0", r"$a_i \ge 0$, $i \ge 2$", False),
        (r"\sum_{i=1}^2 \|\mathbf{x_i}\| = 2 \|\mathbf{x_i}\|", "$n > 0$", False),
        (r"\sum_{i=1}^2 a_i > 0 \text{ if } a_i > 0 \text{ for some } i", "$n > 0$", False),
        (r"\sum_{i=1}^2 a_i > 0 \text{ if } a_i > 0 \text{ for } i \in S", "$n > 0$", False),
        (r"\sum_{i=1}^2 a_{i2} = \sum_{i=1}^2 a_{2i}", "$n > 0$", False),
    ],
)
def test_what_changes_with_the_index_of_a_sum_is_no_constant(rows, body, given, holds):
    [row] = rows(display(body, f"given {given}"), timeout=10 if holds else 0.5)
    assert row["status"] == ("proved" if holds else "unknown")


@pytest.mark.parametrize("term", ["a", "b", r"\mathbb E[b]", "h(1)"])
def test_a_definition_that_holds_the_index_is_no_constant(rows, term):
    definitions = ("let $a = i^2$", "let $b = a + 1$", "let $h(u) = ua$")
    [row] = rows(display(rf"\sum_{{i=1}}^2 {term} = 2 \cdot {term}", *definitions), timeout=0.3)
    assert row["status"] == "unknown"


CITED = r"\[ p \le q \label{a} \] % symlearn: by Hoeffding" + "\n"


def test_what_uses_a_cited_step_rests_on_it_through_every_display(rows):
    found = rows(
        CITED,
        display(r"2p \le 2q \label{b}", "using a"),
        display(r"p \le q + 1", r"using \eqref{b}"),
        display(r"p \le p + q^2", "using a, b"),
    )
    assert [(row["status"], row.get("rests_on")) for row in found] == [
        ("cited", None),
        ("proved", ["n.tex:1"]),
        ("proved", ["n.tex:1"]),
        ("proved", []),
    ]


@pytest.mark.parametrize(("mark", "count"), [("% symlearn: check\n", 2), ("\n", 1)])
def test_a_display_that_is_false_or_unchecked_stays_in_rests_on(rows, mark, count):
    found = rows(display(r"x \le 2", "using later"), mark, r"\[ x \le 1 \label{later} \]")
    assert len(found) == count and found[0]["rests_on"] == ["n.tex:5"]


def test_a_display_is_used_only_where_its_own_hypotheses_hold(rows):
    _, without, within = rows(
        display(r"x^2 \ge x \label{a}", r"given $x \ge 1$"),
        display(r"2x^2 \ge 2x", "using a"),
        display(r"2x^2 \ge 2x", "using a", r"given $x \ge 2$"),
    )
    assert (without["status"], within["status"], within["rests_on"]) == ("refuted", "proved", [])


@pytest.mark.parametrize(
    ("directive", "cited"),
    [
        (r"assume $X \ge 0$", r"\mathbb E[X] \ge 0"),
        (r"assume $n \ge 10$", r"p_n \le 1"),
        (r"given $\|w\| \le 1$", r"\mathbb E[L] \le 1"),
    ],
)
def test_a_cited_step_is_used_only_under_each_hypothesis_that_may_bear_on_it(rows, directive, cited):
    first = f"% symlearn: {directive}\n\\[ {cited} \\label{{a}} \\] % symlearn: by X\n"
    second = display(rf"{cited} \label{{b}}", "using a", directive)
    later = [r"\section{B}", display(cited, "using a"), display(cited, "using b"), display(cited, "using b", directive)]
    assert [row["status"] == "proved" for row in rows(first, second, *later)] == [False, True, False, False, True]


def test_what_rests_on_a_step_with_a_condition_in_words_says_so(tmp_path):
    cited = r"\[ p \le q \text{ for large } n \label{a} \] % symlearn: by X" + "\n"
    _, step = entries(tmp_path, cited + display(r"2p \le 2q", "using a"))
    assert "the condition 'for large', which is taken to hold here." in Report(step, decide(step, 10)).lines()[-1]


def test_a_display_is_used_only_for_the_integers_that_it_is_about(rows):
    _, row = rows(display(r"n^2 \ge n \label{a}", "integers $n$"), r"\section{B}", display(r"n^2 \ge n", "using a"))
    assert row["status"] == "refuted"


def test_a_step_rests_on_a_cited_step_above_it_only_if_it_must(rows):
    found = rows("\\[ 0 \\le a % symlearn: by X\n \\le 2a \\le 2a + 1\n \\le 3 \\]")
    assert [(row["status"], row.get("rests_on")) for row in found] == [
        ("cited", None),
        ("proved", ["n.tex:1"]),
        ("proved", []),
        ("refuted", None),
    ]


def test_a_theorem_of_the_library_brings_its_citations(rows):
    [row] = rows(
        display(
            r"\Pi_{\mathcal F}(n) \le (n + 1)^{\operatorname{VCdim}(\mathcal F)}",
            "integers $n$",
            r"given $n \ge 1$",
            "using lemma-3.9",
        )
    )
    assert row["status"] == "proved" and "sauer-split" in row["rests_on"]


def test_contradictory_hypotheses_are_reported(rows):
    [row] = rows(display("x < 0", "given $x > 1$, $x < 1$"))
    assert row["vacuous"]


def test_with_no_directive_a_counterexample_is_advice_with_its_repair(rows):
    texts = [r"\log x \le x - 1", r"\log ab = \log a + \log b", r"a/bc \le 1", r"R(f) < R(f) + 1", "y = x + 1"]
    one, two, unread, applied, defined = rows(*[rf"\[ {text} \]" for text in texts], everything=True)
    assert (one["status"], one["advice"], one["repair"], set(one["counterexample"])) == (
        "unknown",
        True,
        "x > 0",
        {"x"},
    )
    assert two["repair"] == "a > 0 and b > 0"
    assert [row["status"] for row in (unread, applied, defined)] == ["skipped", "proved", "skipped"]
