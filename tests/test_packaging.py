"""What an installation gets. The editable one that the tests run on would hide a file that is left out."""

import tomllib
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "symlearn"
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_every_file_that_is_not_code_is_package_data():
    patterns = SETTINGS["tool"]["setuptools"]["package-data"]["*"]
    files = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".py"]
    data = [path for path in files if not any(part.startswith((".", "__pycache__")) for part in path.parts)]
    assert Path("py.typed") in data and {"shipped", "certificates"} <= {part for path in data for part in path.parts}
    assert [path for path in data if not any(fnmatch(path.name, pattern) for pattern in patterns)] == []


def test_every_folder_of_data_can_be_found_as_a_package():
    assert SETTINGS["tool"]["setuptools"]["packages"]["find"].get("namespaces", True)
    assert [path for path in PACKAGE.rglob("[!.]*") if path.is_dir() and "." in path.name] == []


def test_each_dependency_states_its_lowest_version():
    assert [need for need in SETTINGS["project"]["dependencies"] if ">=" not in need] == []
