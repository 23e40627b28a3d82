"""Runs a check on a function, and reports what it found."""
