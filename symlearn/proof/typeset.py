"""Jupyter's hooks. Typesetting lies in the layer `notes`, which is reached by name, and only when a notebook asks."""

from __future__ import annotations

from importlib import import_module

_NOTEBOOK = "symlearn.notes.export.notebook"


class Typeset:
    def _repr_markdown_(self) -> str:
        return str(import_module(_NOTEBOOK).as_markdown(self))

    def _repr_latex_(self) -> str:
        return str(import_module(_NOTEBOOK).as_latex(self))
