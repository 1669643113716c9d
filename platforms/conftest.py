"""The suite's own fixtures serve here too."""

import pytest

from tests.conftest import home, pytest_configure, server

__all__ = ["home", "pytest_configure", "server"]

_INSTALL_SECONDS = 900


def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.timeout(_INSTALL_SECONDS))


@pytest.fixture
def ran_on(record_property):
    """Notes the version of a program, for the summary."""
    return lambda version: record_property("ran on", version.strip())


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        for _, version in report.user_properties:
            terminalreporter.write_line(f"passed on {version}")
