"""Keeps every test and notebook away from the archive of whoever runs them."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="noughts-tests-", ignore_cleanup_errors=True)
os.environ["NOUGHTS_HOME"] = _home.name


def pytest_collectstart(collector):
    """A lesson is saved without the hidden HTML that stands in for each of its widgets."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
