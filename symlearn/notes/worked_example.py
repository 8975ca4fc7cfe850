"""An exercise on backpropagation with its solution, as LaTeX. Every number in it comes from the one exact run."""

from __future__ import annotations

from ..kernel.errors import InputError
from ..networks import Backpropagation, Gradient
from .example.graph import GraphExample
from .example.layered import LayeredExample
from .example.notation import Notation
from .latex_names import escape

_MAX_WIDTH, _MAX_LAYERS, _MAX_GRAPH_EDGES = 8, 9, 60
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper, margin=2.2cm]{geometry}
\usepackage{amsmath, amssymb, tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\jot}{6pt}
\allowdisplaybreaks
\begin{document}
"""


def worked_example(
    gradient: Gradient, *, title: str = "Backpropagation", digits: int = 4, document: bool = True
) -> str:
    """From the result of `backprop` or `cross_entropy`. Without `document` it is a fragment, for amsmath and TikZ."""
    if not isinstance(gradient, Backpropagation):
        raise InputError("a worked example follows one input, as backprop and cross_entropy do, and not a whole sample")
    architecture = gradient.network.architecture
    edges = len(architecture.edges or ())
    if max(architecture.widths) > _MAX_WIDTH or architecture.L > _MAX_LAYERS or edges > _MAX_GRAPH_EDGES:
        raise InputError(
            f"this network is too large for a page: a worked example has at most {_MAX_LAYERS} layers of"
            f" {_MAX_WIDTH} units, and a graph at most {_MAX_GRAPH_EDGES} edges"
        )
    notation = Notation(gradient, digits)
    example = GraphExample(notation) if edges else LayeredExample(notation)
    parts = [rf"\section*{{{escape(title)}}}", r"\subsection*{Exercise}", *example.exercise()]
    parts += [r"\newpage" * document, r"\subsection*{Solution}", *example.solution()]
    if notation.is_rounded:
        parts.append(
            rf"Each value after $\approx$ is the exact one, correctly rounded to {digits} significant"
            f" digit{'s' * (digits > 1)}; no step uses a rounded value."
        )
    body = "\n".join(filter(None, parts))
    return _PREAMBLE + body + "\n\\end{document}" if document else "% Needs amsmath, amssymb and tikz.\n" + body
