"""The pytest plugin. It adds its options, and imports the rest of symlearn only when they are used."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("symlearn")
    group.addoption(
        "--symlearn",
        action="store_true",
        help="collect each step of notes, each claim of a claim file and each theorem of a proof file as a test",
    )
    group.addoption("--symlearn-allow-unknown", action="store_true", help="report an unknown result as xfail")
    group.addoption("--symlearn-all", action="store_true", help="in notes, also try the displays with no directive")
    group.addoption("--symlearn-timeout", metavar="SECONDS", help="the time limit of one claim (default: 10)")
    group.addoption("--symlearn-fresh", action="store_true", help="search again, whatever is stored")
    parser.addini("symlearn_paths", "files and folders that symlearn collects even without --symlearn", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("symlearn") or config.getoption("symlearn_all") or config.getini("symlearn_paths"):
        from .cli.pytest_items import Collection

        config.pluginmanager.register(Collection(config), "symlearn-collection")
