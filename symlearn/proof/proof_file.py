"""Run `.py` proof files, and collect the theorems that they declare or import by name."""

from __future__ import annotations

import importlib
import importlib.util
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..kernel.errors import SymlearnError
from .declared import Declared
from .files import read_text
from .place import DECLARED, PACKAGE, Place
from .theorems import Unreadable

_DECLARES_ENCODING = re.compile(r"(?:#.*\n)?#.*coding[:=]")  # PEP 263


class _AsSaved(SourceFileLoader):
    """Compiles the file as it is now, in whatever encoding it was saved."""

    def get_code(self, fullname: str) -> CodeType:
        text = read_text(Path(self.path))
        if _DECLARES_ENCODING.match(text):
            with suppress(SyntaxError, UnicodeDecodeError):  # an editor may have saved it in another one since
                text = importlib.util.decode_source(self.get_data(self.path))
        return compile(text, self.path, "exec", dont_inherit=True)


class ProofFiles:
    """Runs each file once, even if another imports it. Files of one name in two folders are kept apart."""

    def __init__(self) -> None:
        self._modules: dict[Path, dict[str, ModuleType]] = {}  # by the folder that they are imported from

    def read(self, path: Path) -> Iterator[Declared | Unreadable]:
        file = path.resolve()
        root = next((folder for folder in file.parents if not (folder / "__init__.py").is_file()), file.parent)
        failure = None
        try:
            with self._importing_from(root, file.parent), redirect_stdout(sys.stderr):
                names = vars(_run(file, root))
        except (Exception, SystemExit) as error:
            names, failure = _failure(error, path, file, root)
        imported = [value for value in names.values() if isinstance(value, Declared)]
        declared = names.get(DECLARED, [])
        listed = {*declared, *[getattr(entry, "original", entry) for entry in declared]}
        yield from (entry for entry in imported if entry not in listed)
        yield from declared
        if failure:
            yield failure

    @contextmanager
    def _importing_from(self, root: Path, folder: Path) -> Iterator[None]:
        own = self._modules.setdefault(root, {})
        saved_path, before = sys.path[:], set(sys.modules)
        sys.path += [str(root), str(folder)]  # last, so that a file named random.py breaks no library
        sys.modules.update(own)
        importlib.invalidate_caches()
        try:
            yield
        finally:
            sys.path[:] = saved_path
            new = set(sys.modules) - before
            tops = {name for name in new if "." not in name and _lies_in(sys.modules[name], (root, folder))}
            own.update({name: sys.modules.pop(name) for name in new if name.partition(".")[0] in tops})


def _lies_in(module: ModuleType, folders: tuple[Path, ...]) -> bool:
    spec = getattr(module, "__spec__", None)
    places = [*(spec.submodule_search_locations or [spec.origin])] if spec else []
    return any(place and Path(place).parent in folders for place in places)


def _run(file: Path, root: Path) -> ModuleType:
    parts = file.relative_to(root).with_suffix("").parts
    *packages, stem = parts[:-1] if parts[-1] == "__init__" else parts
    name = ".".join([*packages, stem.replace(".", "_")])
    if packages:
        importlib.import_module(".".join(packages))
    loaded = sys.modules.get(name)
    if loaded is not None and Path(getattr(loaded, "__file__", None) or "").resolve() == file:
        return loaded
    if not packages and (loaded or _found_elsewhere(name, file)):
        name = f"_proof_file_{name}"
    loader = _AsSaved(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    if spec is None:
        raise ImportError(f"cannot load {file}")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _found_elsewhere(name: str, file: Path) -> bool:
    spec = importlib.util.find_spec(name)
    return spec is not None and Path(spec.origin or "").resolve() != file


def _failure(error: BaseException, path: Path, file: Path, root: Path) -> tuple[dict[str, Any], Unreadable]:
    """What the file had declared when it stopped, and the error at the last line of the user's that it passed."""
    names: dict[str, Any] = {}
    place = Place(str(path))
    for frame, line in traceback.walk_tb(error.__traceback__):
        where = Path(frame.f_code.co_filename)
        if where == file and frame.f_code.co_name == "<module>":
            names = frame.f_globals
        if root in where.parents and PACKAGE not in where.parents and "site-packages" not in where.parts:
            place = Place(str(where), line)
    reason = str(error) if isinstance(error, SymlearnError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename and root in Path(error.filename).parents:
        place, reason = Place(error.filename, error.lineno), f"SyntaxError: {error.msg}"
    elif isinstance(error, TypeError) and "truth value of Relational" in reason:
        reason = "Python cannot chain sympy's relations. Write 0 < x < 1 as two, x > 0 and x < 1, or as text, in quotes"
    return names, Unreadable(path.name, place, reason)
