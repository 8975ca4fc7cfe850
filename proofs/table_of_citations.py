"""Every citation of the library. Those that a chapter has listed are not listed again."""

from importlib import import_module
from pkgutil import walk_packages

import symlearn as sl
from symlearn import theory
from symlearn.proof.language.citations import Cited


def list_citations(module):
    for entry in vars(module).values():
        if isinstance(entry, Cited):
            sl.include(entry)


for found in walk_packages(theory.__path__, "symlearn.theory."):
    list_citations(import_module(found.name))
