import random
import re
import shutil
import subprocess

import pytest
import sympy as sp

from symlearn.kernel.errors import InputError
from symlearn.networks import Architecture, Network, backprop, cross_entropy, mean_square_loss
from symlearn.notes.worked_example import worked_example
from tests.networks.samples import SKIP_EDGES, example


def test_each_step_of_the_worked_example():
    text = re.sub(r"\\begin\{pmatrix\} (.*?) \\end\{pmatrix\}", r"[\1]", worked_example(backprop(example(), [1, 2])))
    for step in (
        r"W^{(1)} = [1 & -1 \\ 0 & 1 \\ 2 & -2]",
        r"[1 \\ 2] + [0 \\ 1 \\ -1] = [-1 \\ 3 \\ -3]",
        r"[1 & 1] [5 \\ -1] = 4",
        r"\eta^{(2)} W^{(2)} D^{(1)} = [1 & 1] [1 & 1 & -1 \\ 2 & 1 & 1]",
        r"= [3 & 2 & 0]",
        r"[3 \\ 2 \\ 0] [1 & 2] = [3 & 6 \\ 2 & 4 \\ 0 & 0]",
    ):
        assert step in text
    assert (text.count(r"\draw["), text.count(r"\node[weight]"), r"\approx" in text) == (14, 14, False)


def test_the_exercise_gives_nothing_away():
    exercise, solution = worked_example(backprop(example(), [100, 200])).split(r"\newpage")
    assert ("201" in exercise, "201" in solution) == (False, True)


def test_irrational_values_are_marked_as_rounded():
    text = worked_example(backprop(example("tanh"), [1, 2]), digits=6)
    assert all(part in text for part in (r"-\tanh(1)", r"\approx 0.361991", "6 significant digits"))


def test_a_convention_is_part_of_the_question():
    exercise = worked_example(backprop(example("relu"), [1, 1], at_kink=1)).split("Solution")[0]
    assert r"the convention $\sigma'(0) = 1$" in exercise


def test_a_graph_node_by_node():
    network = Network.graph([(*edge, i - 2) for i, edge in enumerate(SKIP_EDGES)], None, "identity")
    text = worked_example(backprop(network, [1, 2]))
    assert r"= \left(-2\right) \cdot 1 + \left(-1\right) \cdot 2 = -4" in text
    assert r"\frac{\partial f}{\partial w_{x_{2} \to a}} &= 14" in text
    assert ".. controls" in text


def test_what_is_refused():
    with pytest.raises(InputError, match="too large for a page"):
        worked_example(backprop(Network([9, 1])))
    with pytest.raises(InputError, match="follows one input"):
        worked_example(mean_square_loss(example(), [[1, 2]], [0]))


def numbers(widths, activation, draw):
    names = Network(Architecture.layered(widths)).parameters
    return Network(Architecture.layered(widths), activation, {name: draw() for name in names})


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_examples_compile_and_keep_within_the_page(tmp_path):
    if not subprocess.run(["kpsewhich", "tikz.sty"], capture_output=True).stdout:
        pytest.skip("TikZ is not installed")
    rng, t = random.Random(0), sp.Symbol("t")
    odd = [("in_1 %", r"\h&{"), ("é^", r"\h&{"), (r"\h&{", "out #"), ("é^", "out #")]
    gradients = [
        backprop(example("sigmoid"), [1, "sqrt(2)"]),
        backprop(example(t * (1 + sp.erf(t)) / 2), [1, "a"]),
        backprop(example("leaky_relu(alpha)"), [1, 2]),
        backprop(Network([2, 3, 2, 1], "relu")),
        backprop(Network([8, 8, 1])),
        backprop(Network([2, 1], "relu", {"v_1": -1}), [1, "x^2"]),
        backprop(Network(Architecture.graph(odd), "tanh")),
        backprop(numbers([8, 8, 3, 1], "tanh", lambda: rng.randint(-99, 99) / 100), range(8)),
        backprop(numbers([2, 3, 3, 2, 1], "square", lambda: sp.Rational(rng.randint(-9, 9), 7)), [1, 2]),
        cross_entropy(numbers([2, 2, 3], "relu", lambda: rng.randint(1, 3)), [1, 2], 2),
        cross_entropy(Network([1, 2, 2]), None, 1),
    ]
    whole = worked_example(backprop(example(), [1, 2]), title=r"50% of \input{x} & more")
    more = "\n".join(worked_example(gradient, document=False) for gradient in gradients)
    (tmp_path / "sheet.tex").write_text(whole.replace(r"\end{document}", more + "\n\\end{document}"), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "sheet.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", timeout=100)
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Overfull" not in done.stdout
