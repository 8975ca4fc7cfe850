import pytest

from symlearn.kernel.parser import parse_formula, parse_term
from symlearn.kernel.printer import show
from symlearn.kernel.terms import all_of, variables
from tests.notes.reading.helpers import checked, entries, reading


def table(text):
    return [tuple(cell.strip() for cell in line.split(" :: ")) for line in text.strip().splitlines()]


READ = table(r"""
    2emk_i :: 2*e*m*k_i
    \bar{L}W + \overline L :: Lbar*W + Lbar
    \hat{\theta}_n - \widehat{\theta_n} :: thetahat_n - thetahat_n
    d \log(n+1) :: d*log(n + 1)
    \left(\frac{emk}{w}\right)^w :: (e*m*k/w)**w
    \log(2)\left(1+\frac{1}{n}\right) :: log(2)*(1 + 1/n)
    1+2B/\delta :: 1 + 2*B/delta
    n(n+1) :: n*(n + 1)
    \mu(1+\delta) - \mu :: mu*(1 + delta) - mu
    \sigma^2(1+x) :: sigma**2*(1 + x)
    \gamma W w :: gamma*W*w
    \log 2n :: log(2*n)
    \log^2 n :: log(n)**2
    \log n^2 :: log(n**2)
    \log_2 n + \log_{10} n + \lg n + \ln n :: log2(n) + log(n)/log(10) + log2(n) + log(n)
    \log_2^2 n :: log2(n)**2
    \log\log n :: log(log(n))
    n \log n \log m :: n*log(n)*log(m)
    \log n \cdot m :: log(n)*m
    \log n! :: log(factorial(n))
    \log\frac1\delta :: log(1/delta)
    \log{2n} + \log{\left(x \right)} :: log(2*n) + log(x)
    \sin 2x \cos y :: sin(2*x)*cos(y)
    \sin(x)^2 + \cos^2(x) :: sin(x)**2 + cos(x)**2
    \exp\{-x\} + \exp\left[x\right] + \mathrm{e}^{x} + {\rm e}^x :: exp(-x) + exp(x) + exp(x) + exp(x)
    \operatorname{exp}(x) + \mathrm{ln}\, x + \text{max}(x, 1) :: exp(x) + log(x) + max(x, 1)
    \frac12 + \tfrac1n + \dfrac ab + \frac{1}2 + {a \over b} :: 1/2 + 1/n + a/b + 1/2 + a/b
    \frac12 x^2 :: (1/2)*x**2
    2\frac{x}{3} :: 2*(x/3)
    x^\frac12 + x^{1/3} + \sqrt[3]{x} + \sqrt2x :: x**(1/2) + x**(1/3) + x**(1/3) + sqrt(2)*x
    x^2 3^n :: x**2*3**n
    x_i^2 + x^2_i + {x_i}^2 :: x_i**2 + x_i**2 + x_i**2
    -x^2 :: -x**2
    a/b/c + a/b \cdot c :: a/b/c + a/b*c
    2 \times 10^{-3} + 0.25 + .5 + 1{,}000 + 10\,000 :: 2*10**(-3) + 0.25 + 0.5 + 1000 + 10000
    |x| + 2|y| - |x||y| :: abs(x) + 2*abs(y) - abs(x)*abs(y)
    ||x| - |y|| :: abs(abs(x) - abs(y))
    |2|x| - 1| :: abs(2*abs(x) - 1)
    |a + 2|x|| :: abs(a + 2*abs(x))
    |x| - 2|y| :: abs(x) - 2*abs(y)
    \left| x \right| + \lvert y \rvert + \bigl|x\bigr|^2 + \big|y\big| :: abs(x) + abs(y) + abs(x)**2 + abs(y)
    \lfloor x/2 \rfloor + \left\lceil x \right\rceil :: floor(x/2) + ceiling(x)
    \binom nk + {n \choose k} + \dbinom{n}{2} :: binomial(n, k) + binomial(n, k) + binomial(n, 2)
    \frac{n!}{k!\,(n-k)!} + k :: factorial(n)/(factorial(k)*factorial(n - k)) + k
    \max\{a, b\} + \min(a, b, 1) :: max(a, b) + min(a, b, 1)
    (1 - x)_+ + [x]^+ :: max(1 - x, 0) + max(x, 0)
    \sum_{i=0}^d \binom ni + 1 :: Sum(binomial(n, i), (i, 0, d)) + 1
    \sum\limits_{i=1}^{n} i(i+1) :: Sum(i*(i + 1), (i, 1, n))
    \sum_{0 \le k < n} 2^k :: Sum(2**k, (k, 0, n - 1))
    \prod_{j \in [n]} j :: Product(j, (j, 1, n))
    \sum_{i=1}^n \sum_{j=i}^n ij :: Sum(Sum(i*j, (j, i, n)), (i, 1, n))
    \sum_{i=1}^n i + \sum_{i=1}^n x_1 i^2 :: Sum(i, (i, 1, n)) + Sum(x_1*i**2, (i, 1, n))
    \underbrace{a + b}_{\ge 0} + \overbrace{cd}^{\text{small}} :: (a + b) + c*d
    \textcolor{red}{x} + \boxed{y} \phantom{+ z} :: x + y
    2\{a + b\} - [a - b] :: 2*(a + b) - (a - b)
    \pi(1 + x) + e_1 :: pi*(1 + x) + e_1
    (1 - \eta)^T :: (1 - eta)**T
    T \eta^T x :: T*eta**T*x
    δ² − α × 2 :: delta**2 - alpha*2
    \begin{cases} x, & \text{if } x > 0 \\ 0 & \text{otherwise.} \end{cases} :: If(x > 0, x, 0)
    \theta^* + x' + x^\prime + \mathcal L :: `\theta^*` + `x'` + `x'` + `\mathcal{L}`
    \mathrm{Lbar} + \mathrm{delta} + \mathrm{OPT} :: `\mathrm{Lbar}` + `\mathrm{delta}` + OPT
    \sqrt{\smash[b]{x}} + -y + \frac{d+1}{dn} :: sqrt(x) - y + (d + 1)/(d*n)
    \epsilon - \varepsilon :: epsilon - varepsilon
    \mathsf R - \mathrm R + \mathit R :: `\mathsf{R}` - `\mathrm{R}` + R
    \mathrm{err_i} - \mathrm{err}_i + \mathrm{n-1} :: err_i - err_i + n - 1
    eˣ + 2ᵏ :: exp(x) + 2**k
    \log{n} + \log{2}\log{n} + 2e - 3 + n2^n :: log(n) + log(2)*log(n) + 2*e - 3 + n*2**n
    x^{\mathrm{OPT}} + \mathrm{OPT} :: x**OPT + OPT
    \prod_{i=1}^n \bigl((1 + i) x\bigr) :: Product((1 + i)*x, (i, 1, n))
    j + \sum_{j \le i \le n} i :: j + Sum(i, (i, j, n))
""")
REFUSED = table(r"""
    f(x+1) :: the product f \cdot (x+1) or the function f at x+1
    k_i p(1+d) :: function $p$
    f(x) :: function $f$
    a/bc :: a/(bc) or (a/b)c
    1/2n :: 1/(2n) or (1/2)n
    x^2/2\sigma^2 :: ambiguous
    \log 1/\delta :: \log(1/\delta) or (\log 1)/\delta
    \log n\, x :: ambiguous
    \log 2(n+1) :: ambiguous
    \log n \sqrt{m} :: ambiguous
    \log(n+1)^d :: \log((n+1)^d) or (\log(n+1))^d
    \log{x+1} :: ambiguous
    \sin^{-1} x :: an inverse
    2\frac{1}{2} :: 2 + \frac{1}{2} or 2 \cdot \frac{1}{2}
    x^23 :: ^{23}
    2^10 :: ^{10}
    2\,3^n :: 23 or 2 \cdot 3
    2 3^n :: 23 or 2 \cdot 3
    {a+b}^2 :: as it is typeset
    {2n}^2 :: as it is typeset
    x - \underbrace{a+b}_{c} :: as it is typeset
    x^2^3 :: ambiguous
    n!! :: !!
    \sum_{i=1}^n i + i^2 :: ambiguous
    \prod_{i=1}^n i \cdot 2 :: ambiguous
    \prod_{i=1}^n i \prod_{j=1}^n j :: ambiguous
    1e-3 :: a power of 10
    \frac{dy}{dx} :: a derivative
    \{x\} :: a fractional part
    log x :: \log or the product l o g
    exp(x) :: \exp or the product e x p
    x + :: ends after +
    x \pm 1 :: \pm
    x_1 + \dots + x_n :: \dots
    \foo x :: \foo
    \nabla f :: \nabla
    \sup_f A \lleq B :: \lleq
    \mathbf{A}\mathbf{B} :: vector
    (0, 1] :: cannot read
    (x :: ( is never closed
    x) :: closes no bracket
    \frac{x} :: \frac
    \frac{}{2} :: lacks a value
    \log :: lacks an argument
    |x :: no partner
    \infty - 1 :: \infty
    2 \text{ bad events} :: bad events
    \begin{pmatrix} 1 \end{pmatrix} :: pmatrix
    \left(\begin{array}{c} n \\ k \end{array}\right) :: an array in brackets
    \max(0{,}5, x) :: a decimal number needs a point
    \max(1,000, x) :: between thousands
    n^1.5 :: ^{1.5}
    \sqrt 10 :: \sqrt{10}
    \frac 1 10 :: \frac{10}
    5e-4 :: a power of 10
    x1 + x2 :: x_{1} or x \cdot 1
    2 loss :: \mathrm{loss}
    \ln{2}n :: ambiguous
    \log{2n}^2 :: ambiguous
    \log x f(x, y) :: ambiguous
    {e^x}^2 :: as it is typeset
    {\log x}^2 :: as it is typeset
    e^x! :: ambiguous
    (e^x)^{(n)} :: a derivative
    [x] :: an integer part
    \Phi^{-1}(1 - \delta) :: function $\Phi$
    f^2(x + 1) :: function $f$
    f + f(x + 1) :: function $f$
    \mu + \mu(A) :: function $\mu$
    \pi(a) :: function $\pi$
    \Sigma_{i=1}^n i :: \sum
    \Pi_{i=1}^n (1 + i) :: \prod
    \prod_{t=1}^T (1 - \eta) x :: ambiguous
    \prod_{l=L}^1 W_l :: counted downwards
    \prod_{i=1}^n i \, x :: ambiguous
    (a + b)\ \mathrm{mod}\ n :: \mod
    \mathbf{x_i} :: vector
    \textbf{x} :: vector
    𝐱 :: vector
    A^2 + \det(A) :: matrix
    w x - \langle w, x \rangle :: vector
""")
# The formula, its reading, and all that is known of its unknowns.
UNKNOWNS = table(r"""
    2\mathbb{E}[X]^2 + 1 :: 2*U**2 + 1 :: -
    \mathbb E (X - a)^2 :: U :: U >= 0
    \mathbb{E}\left[ X^2 \mid Y \right] - \mathbb E[X^{2}\mid Y] :: U - U :: U >= 0
    \mathbb{E} e^{\lambda X} - 1 :: U - 1 :: U > 0
    \mathbb{E}_\sigma \sup_f |R(f) - R_n(f)| + c :: U + c :: U >= 0
    \mathbb{E}[|X| - 1] :: U :: -
    \mathbb{E}[2|X| - 1] :: U :: -
    \mathbb{E}[2|X| - 1 | Y] :: U :: -
    \mathbb{E}[\nabla^2 |X|] :: U :: -
    1_A(2x) :: U :: -
    \mathbb{E}[a X^2] :: U :: -
    \mathbb{E}[\log |X|] :: U :: -
    \mathbb{E}[\sigma(X)^2] :: U :: -
    E[\mathbf 1_{X > 0}] :: U :: U >= 0, U <= 1
    \mathbb{E}[1_A + 1_B] :: U :: U >= 0
    n\Pr[X > t] :: n*U :: U >= 0, U <= 1
    P(|X| \ge t) :: U :: U >= 0, U <= 1
    \mathbb{P}(\text{bad event}) :: U :: U >= 0, U <= 1
    \mathbb{P}_n (f - g) :: U :: -
    \sup_f R(f) - R_n(f) + c :: U + c :: -
    \sup_f A(f) - \sup_f B(f) :: U - U :: -
    \inf_{x > 0} e^{-x} :: U :: U >= 0
    \max_{0 \le x \le 1} x(1-x) :: U :: -
    \|w\|_2^2 + ||w||_2 + \left\lVert w \right\rVert_{2} :: U**2 + U + U :: U >= 0
    \langle w, x \rangle + 2 w^\top x/3 + w^T x :: U + 2*U/3 + U :: -
    \log 2|\mathcal H| :: log(2*U) :: U >= 0, Int(U)
    2\text{VCdim}(\mathcal F) \log n :: 2*U*log(n) :: U >= 0, Int(U)
    \operatorname{Var}(X) + \mathrm{Var}(X) :: U + U :: U >= 0
    \log N(\varepsilon, \mathcal F, \|\cdot\|_\infty) :: log(U) :: -
    \log(2\Pi_{\mathcal F}(n)) - \Pi_\mathcal{F}\left(n\right) :: log(2*U) - U :: -
    \frac1n \sum_{i=1}^n x_i^2 :: 1/n*U :: U >= 0
    \sum_{i=1}^n \mathbb{E}[X^i] :: U :: -
    \sum_{k=0}^\infty 2^{-k} :: U :: U >= 0
    \int_0^1 x + 1 \,dx + 2 :: U + 2 :: -
    \Delta x + w^{(t)} :: U + U :: -
    \frac{\partial f}{\partial x} :: U :: -
    W^{[l]} + w^{\mathrm{ERM}} + x^{new} :: U + U + U :: -
    wᵀx + w^{\mathsf T} x :: U + U :: -
    E X^2 - I_{x > 0} + \Sigma_i a_i :: U - U + U :: -
    \mathbb{I}(X; Y) + I(X; Y \mid Z = z) + \mathbb{I}(\theta) :: U + U + U :: -
    \mathbb{I}\{x > 0\} :: U :: U >= 0, U <= 1, Int(U)
    \mathbb{P}_n (f(X) - Y) :: U :: -
    \sum_{i < j \le n} 1 :: U :: U >= 0
    \sup_{\|x\| \le 1} x^2 - x :: U :: -
    \sup_{0 \le s < t \le 1} t^2 - s :: U :: -
""")
CONDITIONS = table(r"""
    $0 < t \le w$, $r \geq 16$ and $x \neq 0$. :: 0 < t and t <= w and r >= 16 and x != 0
    $a, b > 0$ :: a > 0 and b > 0
    $0 \le a, b$ :: 0 <= a and 0 <= b
    $x > 0, y \le 1$ :: x > 0 and y <= 1
    $\epsilon, \delta \in (0, 1]$ :: 0 < epsilon and epsilon <= 1 and 0 < delta and delta <= 1
    $x \in ]0, 1[$ :: 0 < x and x < 1
    $x \in [0, +\infty)$ :: 0 <= x
    $0 < x < \infty$ :: 0 < x
    $n \in \mathbb N$ :: Int(n) and n >= 0
    $n \in \mathbb{N}^*$ :: Int(n) and n >= 1
    $x \in \mathbb{R}_{>0}$ :: x > 0
    $x \in \mathbb{R}_+$ :: x >= 0
    $y \in \{-1, 1\}$ :: y == -1 or y == 1
    $k \in \{1, \dots, n\}$ :: Int(k) and 1 <= k and k <= n
    $k = 0, 1, \ldots, n$ :: Int(k) and 0 <= k and k <= n
    $x < 0 \text{ or } x > 1$ :: x < 0 or x > 1
    \(x \not= 1\) :: x != 1
    x >= 0 :: x >= 0
""")


@pytest.mark.parametrize(("written", "meant"), READ)
def test_a_formula_is_read_as_a_mathematician_reads_it(tmp_path, written, meant):
    [step] = entries(tmp_path, checked(rf"\[ {written} \le 0 \]"))
    assert step.goal is not None, step.problem
    assert step.goal.args[0] is parse_term(meant)
    assert not any(symbol.is_free for symbol in step.symbols.values())


@pytest.mark.parametrize(("written", "said"), REFUSED)
def test_a_doubtful_formula_is_refused_with_its_cause(tmp_path, written, said):
    [step] = entries(tmp_path, checked(rf"\[ 0 \le {written} \]"))
    assert reading(step).startswith("error") and said in reading(step)


@pytest.mark.parametrize(("written", "meant", "known"), UNKNOWNS)
def test_a_term_that_is_no_arithmetic_is_one_unknown(tmp_path, written, meant, known):
    [step] = entries(tmp_path, checked(rf"\[ {written} \le 0 \]"))
    assert step.goal is not None, step.problem
    free = [x for x in variables(step.goal) if step.symbols[x.data].is_free]
    text, facts = show(step.goal.args[0]), ", ".join(show(f) for x in free for f in step.symbols[x.data].known.facts(x))
    for x in free:
        text, facts = text.replace(show(x), "U"), facts.replace(show(x), "U")
    assert (text, facts or "-") == (meant, known)


def test_unknowns_that_are_spelt_apart_stay_apart(tmp_path):
    terms = [r"\mathbb E[X]", r"\mathbb E_n[X]", r"\hat{\mathbb E}[X]", r"\|x\|", r"\|x\|_1", r"\|x_1\|", r"\|x_{11}\|"]
    [step] = entries(tmp_path, checked(rf"\[ {' + '.join(terms)} \le 0 \]"))
    assert len(variables(step.goal)) == len(terms)


@pytest.mark.parametrize(("written", "meant"), CONDITIONS)
def test_hypotheses_are_read_as_people_write_them(tmp_path, written, meant):
    [step] = entries(tmp_path, checked(r"\[ 0 < 1 \]", f"given {written}"))
    assert all_of(*step.given) is all_of(parse_formula(meant))


@pytest.mark.parametrize(
    "written",
    [
        *("0 < a, b < 1", r"\frac12 < a, b < 1", "-B < a, b < B", "x > 0,5", "x = a, b", "x", r"x \in \mathbb R^d"),
        *(r"k \in \{2, 4, \dots, n\}", r"k = n, \dots, 1", r"x \in \{a_1, \dots, a_n\}", r"\pi \in (0, 1)", "e > 0"),
    ],
)
def test_a_doubtful_hypothesis_is_refused_and_no_counterexample_is_trusted_without_it(tmp_path, written):
    error, step = entries(tmp_path, checked(r"\[ x < 1 \]", f"given ${written}$"))
    assert (error.id, reading(step)) == ("n.tex:1", "x < 1 with doubts")


@pytest.mark.parametrize(
    ("directive", "written", "meant"),
    [
        (r"given $\mu > 0$", r"\mu(1+\delta)", "mu*(1 + delta)"),
        ("integers $n$", "n(x+1)", "n*(x + 1)"),
        ("function $f$", "f(x+1)^2 f_i(x)", "`f(x+1)`**2*`f_i(x)`"),
        ("function $f$", r"\sum_{i=1}^n f(i)", r"`\sum_{i=1}^n f(i)`"),
        ("opaque $R(f)$", "R(f)(1+x)", "`R(f)`*(1 + x)"),
        ("opaque $e$", "e^2", "`e`**2"),
        (r"opaque $\mathbf x$", r"\mathbf{x}", r"`\mathbf{x}`"),
        (r"let $h(u) = (1+u)\log(1+u)$", "h(2u)", "(1 + 2*u)*log(1 + 2*u)"),
        (r"let $S(n) = \sum_{i=1}^n i$", r"\sum_{i=1}^3 S(i)", "Sum(Sum(i, (i, 1, i)), (i, 1, 3))"),
        (r"let $g(t) = \mathbb E e^{tX}$", "g(1) - g(2)", "`g(1)` - `g(2)`"),
        ("let $h(u) = u + k$", r"\sum_{k=1}^3 h(k)", r"`\sum_{k=1}^3 h(k)`"),
        ("let $f_k(u) = u + k$", r"\sum_{k=1}^3 f_k(1)", "Sum(1 + k, (k, 1, 3))"),
        ("opaque $A$", r"A^2 + \det A", r"A**2 + `\det A`"),
    ],
)
def test_directives_settle_how_a_name_is_read(tmp_path, directive, written, meant):
    [step] = entries(tmp_path, checked(rf"\[ {written} \le 0 \]", directive))
    assert show(step.goal.args[0]) == meant


@pytest.mark.parametrize(
    "written", ["(" * 500 + "x" + ")" * 500, r"\sqrt" * 500 + " x", r"\log" * 500 + " x", "|" * 501]
)
def test_deep_nesting_is_an_error_and_no_crash(tmp_path, written):
    [step] = entries(tmp_path, checked(rf"\[ {written} \le 0 \]"))
    assert reading(step).startswith("error")
