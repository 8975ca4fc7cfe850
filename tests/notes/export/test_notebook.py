"""A real notebook, whose kernel talks over local sockets only."""

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from tests.notes.export.tex import article, compiled, needs_tex

SETUP = r"""
import symlearn as sl
from symlearn.networks import Network, mean_square_loss
from symlearn.theory import bounds, sauer
sl.notation(t=r"\tau")
network = Network.layered([[[1, -1], [0, 1]]], [[0, 1]], [1, 1], "identity")
"""
CELLS = {
    'sl.prove("log(t) <= t - 1", "t > 0")': r"\log \tau \le \tau - 1",
    'sl.prove("2**n >= n**2", "n >= 2", "n")': "n = 3",
    'sl.theorem("50%_a", "x**2 >= 0", title="A & $B")': "not yet checked",
    "sauer.sauer.prove(); sauer.sauer": "induction",
    "sauer.split": r"\Pi_{H}(n - 1)",
    "bounds.sauer_polynomial(V=3)": r"\le (n + 1)^{3}",
    'bounds.least("2**n >= 1000", "n")': "10",
    "sl.backprop(network, [1, 2])": r"\frac{\partial f}{\partial w^{(1)}_{1,2}} = 2",
    'sl.backprop(Network([1, 1, 1], "sigma"))': r"\sigma'",
    'sl.backprop(Network([2, 1, 1], "relu"))': r"\eta^{(1)}_{1} = ",
    "mean_square_loss(network, [[1, 2]], [1])": r"\frac{\partial \ell}{\partial v_{2}} = 6",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in (SETUP, *CELLS)])
    with pytest.MonkeyPatch.context() as patch:
        for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
            patch.setenv(name, str(folder))
        # With no folder of kernels, the kernel is that of this Python.
        manager = AsyncKernelManager(ip="127.0.0.1", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        NotebookClient(notebook, km=manager, timeout=120).execute(cwd=str(folder), cleanup_kc=True)
    return {cell.source: cell.outputs for cell in notebook.cells[1:]}


@pytest.mark.parametrize("code", CELLS)
def test_it_shows_as_mathematics(outputs, code):
    [output] = outputs[code]
    assert CELLS[code] in output.data["text/markdown"] and "$" in output.data["text/markdown"]
    latex = output.data["text/latex"]
    assert CELLS[code] in latex and latex[0] == latex[-1] == "$" and "$" not in latex[1:-1]


@needs_tex
def test_its_latex_compiles(outputs, tmp_path):
    body = "\n\n".join(rf"\sbox0{{{output.data['text/latex']}}}" for [output] in outputs.values())
    compiled(article(tmp_path, body + "."), passes=1)
