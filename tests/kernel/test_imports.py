"""The kernel trusts only Python and FLINT."""

import ast
import sys
from pathlib import Path

from symlearn import kernel

SOURCES = [path.read_text(encoding="utf-8") for path in Path(kernel.__file__).parent.glob("*.py")]


def test_the_kernel_imports_only_itself_the_standard_library_and_flint():
    imported = set()
    for node in (node for source in SOURCES for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            imported.add("." * node.level + (node.module or ""))
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"flint"}


def test_the_kernel_can_be_read_in_a_day():
    assert sum(source.count("\n") for source in SOURCES) < 4000
