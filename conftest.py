"""Keeps every test and notebook away from the archive of whoever runs them."""

import os
import tempfile

import pytest

_home = tempfile.TemporaryDirectory(prefix="noughts-tests-", ignore_cleanup_errors=True)
os.environ["NOUGHTS_HOME"] = _home.name
SLOW_LESSONS = "05-", "06-", "07-", "08-", "10-", "11-", "12-", "14-", "16-", "18-"


def pytest_itemcollected(item):
    if item.path.name.startswith(SLOW_LESSONS):
        item.add_marker(pytest.mark.slow)


def pytest_collectstart(collector):
    """A lesson is saved with pictures and text, and without the HTML of the same things."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
