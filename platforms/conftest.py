"""The suite's own fixtures serve here too."""

from tests.conftest import home, pytest_configure, server

__all__ = ["home", "pytest_configure", "server"]
