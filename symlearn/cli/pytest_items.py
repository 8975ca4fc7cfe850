"""The entries of `symlearn check` as pytest's tests. pytest_plugin.py loads this when it is asked for."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from ..kernel.errors import InputError
from ..proof.files import read_text
from ..proof.place import shown
from ..proof.proving import DEFAULT_TIMEOUT
from ..proof.store import Policy
from .entries import check_entry
from .exits import OF_STATUS, WELL
from .options import seconds
from .rows import MARGIN
from .sources import Collector, Entry

_DECLARES = re.compile(r"^(?:\w+ = |@)?(?:\w+\.)?(?:theorem|erratum)\(", re.MULTILINE)
_TESTS = re.compile(r"^(?:(?:async )?def test|class Test)", re.MULTILINE)
Nodes = list[pytest.Collector]


class Collection:
    """The hooks of a run that uses symlearn."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.listed = [path.resolve() for path in config.getini("symlearn_paths")]
        asked = config.getoption("symlearn") or config.getoption("symlearn_all")
        self.everywhere = asked and (config.args_source is config.ArgsSource.ARGS or not self.listed)
        try:
            timeout = seconds(config.getoption("symlearn_timeout") or str(DEFAULT_TIMEOUT))
        except ArgumentTypeError as error:
            raise pytest.UsageError(f"--symlearn-timeout: {error}") from None
        self.options = Namespace(timeout=timeout, json=False, latex=False, verbose=False)
        self.policy = Policy(cache=True, fresh=config.getoption("symlearn_fresh"))

    @cached_property
    def collector(self) -> Collector:
        named = [self.config.invocation_params.dir / argument.partition("::")[0] for argument in self.config.args]
        return Collector(named if self.everywhere else self.listed, self.config.getoption("symlearn_all"))

    def wants(self, file: Path, is_named: bool) -> bool:
        if not self.everywhere and set(self.listed).isdisjoint((file.resolve(), *file.resolve().parents)):
            return False
        if file.suffix == ".py" and (self.holds_tests(file) or file.name in ("conftest.py", "setup.py")):
            return _holds(_DECLARES, file)
        if is_named and file.suffix != ".py":
            return file.suffix.lower() in self.collector.readers
        return self.collector.is_meant(file)

    def holds_tests(self, file: Path) -> bool:
        return any(map(file.match, self.config.getini("python_files")))

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Nodes, Nodes]:
        nodes = yield
        if not self.wants(file_path, parent.session.isinitpath(file_path)):
            return nodes
        # pytest imports any .py file that is named, but a proof file is run once, and by symlearn
        keeps_module = self.holds_tests(file_path) or file_path.suffix != ".py" or _holds(_TESTS, file_path)
        others = [node for node in nodes if keeps_module or not isinstance(node, pytest.Module)]
        return [*others, ClaimFile.from_parent(parent, path=file_path, collection=self)]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """A skip is reported at the user's line."""
        report = yield
        if isinstance(item, ClaimItem) and isinstance(report.longrepr, tuple):
            file, line, _ = item.reportinfo()
            report.longrepr = (str(file), line + 1, report.longrepr[2])
        return report


def _holds(pattern: re.Pattern[str], file: Path) -> bool:
    try:
        return bool(pattern.search(read_text(file)))
    except InputError:
        return False  # whoever collects the file gives the error


class ClaimFile(pytest.File):
    def __init__(self, *, collection: Collection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.collection = collection

    def collect(self) -> Iterator[pytest.Item]:
        collector = self.collection.collector
        is_named = self.session.isinitpath(self.path) and not self.collection.holds_tests(self.path)
        for entry in self.entries(collector, is_named):
            yield ClaimItem.from_parent(self, name=entry.id, entry=entry, collection=self.collection)

    def entries(self, collector: Collector, is_named: bool) -> list[Entry]:
        """pytest may collect a file twice, and the collector gives each entry once."""
        kept = self.config.stash.setdefault(_ENTRIES, {})
        if self.path not in kept:
            kept[self.path] = list(collector.entries(self.path, may_be_empty=not is_named))
        return kept[self.path]


_ENTRIES = pytest.StashKey[dict[Path, list[Entry]]]()


class ClaimItem(pytest.Item):
    def __init__(self, *, entry: Entry, collection: Collection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.entry, self.collection = entry, collection

    def runtest(self) -> None:
        row = check_entry(self.entry, None, self.collection.policy, self.collection.options)
        self.user_properties.append(("symlearn_status", row.label))
        details = [line.removeprefix(" " * MARGIN) for line in row.text.split("\n")[1:]]
        if row.label == "skipped":
            pytest.skip(details[-1])
        if row.label == "advice" or (row.label == "unknown" and self.config.getoption("symlearn_allow_unknown")):
            pytest.xfail(f"{row.label}: {' '.join(details)}")
        if OF_STATUS.get(row.label, WELL) != WELL:
            heading = row.complaint or f"{shown(self.entry.place)}: {row.label}"
            pytest.fail("\n".join([heading, *details]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """If the title were the bare id, pytest would print each dot in it as ::."""
        return Path(self.entry.place.file).absolute(), (self.entry.place.line or 1) - 1, f"{self.name} (symlearn)"
